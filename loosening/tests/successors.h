// Finds the test at head that each test at base became, through moves and renames.
#pragma once

#include <map>

#include "assertions/model/suite.h"

namespace specgate::inline loosening {

// A test that is gone has no entry. Tests that were merged share a successor.
using Successors = std::map<const Test*, const Test*>;

Successors find_successors(const Suite& base, const Suite& head);

// Equal for two tests that make the same calls and the same assertions, in the same setting.
Hash fingerprint_of(const Test& test);

}  // namespace specgate::inline loosening
