// The `waive` key of an API's entry.
#pragma once

#include <vector>

#include "runner/records/waivers.h"
#include "specs/documents/document.h"

namespace specgate::inline gate {

// Throws an Error with the line for a key that is no rule of the contract tests.
std::vector<Waiver> read_waivers(Node map);

}  // namespace specgate::inline gate
