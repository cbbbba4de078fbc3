// The live half of the gate: runs the tests of both sides.
#pragma once

#include "gate/runs/live_sides.h"
#include "gate/verdict/gate_evidence.h"

namespace specgate::inline gate {

// `tests` tells which of base's tests were renamed, or went with their code.
RunEvidence check_runs(const Change& change, const GatePlan& plan, const LiveOptions& options,
                       const LooseningReport& tests);

}  // namespace specgate::inline gate
