// Holds base's service to head's spec, to tell what the spec's change did from what the code's did.
#pragma once

#include "gate/plan/gate_plan.h"
#include "gate/reruns/reruns.h"

namespace specgate::inline gate {

// Notes in head's results what base's service does with the same cases. `run_trial` is called
// only if that can matter, and may give a run without evidence.
void weigh_spec_against_code(const GatedApi& api, const Run& run_trial, BothSides& sides);

}  // namespace specgate::inline gate
