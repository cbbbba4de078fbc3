// Reads a spec's paths, in the ways that all versions share.
#pragma once

#include <vector>

#include "specs/loader/versions.h"

namespace specgate {

// Sorted by path, then method.
std::vector<Operation> read_operations(Loading& loading);

}  // namespace specgate
