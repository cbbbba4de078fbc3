// The fixed order in which cases run, and which of them may overlap.
#pragma once

#include <vector>

#include "contracts/cases.h"

namespace specgate {

// The cases of one operation, which run one after the other.
using Lane = std::vector<Case>;

// Lanes that may run at the same time.
using Stage = std::vector<Lane>;

// Creates come first, so that reads have something to show; then reads, updates, and deletes last.
// Only reads overlap, and not those with a latency budget, which would queue behind our own
// requests. `only` keeps the cases whose id holds that text, in which `*` stands for any run.
std::vector<Stage> schedule_cases(const Api& api, const std::vector<std::string>& only);

}  // namespace specgate
