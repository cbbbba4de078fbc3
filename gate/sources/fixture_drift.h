// Finds the repository's fixtures, and tells those that this change made drift from those that had.
#pragma once

#include <vector>

#include "gate/plan/gate_plan.h"
#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// A finding for each fixture that has drifted on either side. Newly drifted ones block.
std::vector<Finding> find_fixture_drift(const Change& change, const GatePlan& plan);

}  // namespace specgate::inline gate
