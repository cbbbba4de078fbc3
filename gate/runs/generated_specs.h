// Gets the specs that are made from the code, each from a scratch checkout of its own side.
#pragma once

#include "gate/plan/gate_plan.h"
#include "runner/services/service.h"

namespace specgate::inline gate {

// Puts each such spec into the plan, unless the committed copy says the same. Throws an Error if
// head's cannot be had. If base's cannot, that is a blind spot.
void generate_specs(const Change& change, GatePlan& plan, const Progress& progress);

}  // namespace specgate::inline gate
