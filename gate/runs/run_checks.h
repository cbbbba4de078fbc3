// The live half of the gate: runs both sides, and compares their failures.
#pragma once

#include "gate/runs/live_sides.h"
#include "gate/verdict/verdict.h"
#include "loosening/finding/report.h"

namespace specgate::inline gate {

// Returns the records that the verdict rests on.
BothSides check_runs(const Change& change, const GatePlan& plan, const LiveOptions& options,
                     const std::vector<DepartedTest>& departed, Verdict& verdict);

}  // namespace specgate::inline gate
