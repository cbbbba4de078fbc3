// What is wrong with a spec itself: its structure, and examples that contradict their schema.
#pragma once

#include <vector>

#include "specs/model/api.h"

namespace specgate::inline contracts {

// The loader's remarks included. Sorted by file and line.
std::vector<Remark> check_spec(const Api& api);

}  // namespace specgate::inline contracts
