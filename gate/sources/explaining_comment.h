// Finds the new comment that explains a changed threshold.
#pragma once

#include <string>

#include "assertions/model/change.h"
#include "loosening/finding/loosening.h"

namespace specgate::inline gate {

// The comment stands on the loosened statement or directly above it, is new to the file, and has a
// few words. Empty if there is none, or if the loosening is not a changed number.
std::string find_explaining_comment(const Loosening& loosening, const TreeChange& change);

}  // namespace specgate::inline gate
