// The live half of the gate: runs both sides, and compares their failures.
#pragma once

#include "gate/live_sides.h"
#include "gate/verdict.h"

namespace specgate {

// Saves base.json and head.json under .specgate/.
void check_runs(const Change& change, const GatePlan& plan, const LiveOptions& options,
                const std::vector<DepartedTest>& departed, Verdict& verdict);

}  // namespace specgate
