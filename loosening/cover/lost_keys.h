// Whether a change to the spec accounts for the keys that a snapshot has lost.
#pragma once

#include <string>
#include <vector>

#include "loosening/finding/api_change.h"
#include "loosening/finding/loosening.h"

namespace specgate::inline loosening {

// Each key must be gone from the responses of every operation that had it, among those whose paths
// `test_source` holds, or among all if it holds none.
void cover_lost_keys(const std::vector<std::string>& keys, const std::string& test_source,
                     const std::vector<ApiChange>& apis, Loosening& loosening);

}  // namespace specgate::inline loosening
