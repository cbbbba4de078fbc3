// Finds the repository's fixtures, and tells those that this change made drift from those that had.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "gate/plan/gate_plan.h"
#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// The files that are marked as fixtures on either side.
std::set<std::string> find_fixture_files(const Change& change);

// A finding for each fixture that has drifted on either side. Newly drifted ones block.
std::vector<Finding> find_fixture_drift(const std::set<std::string>& files, const Change& change,
                                        const GatePlan& plan);

}  // namespace specgate::inline gate
