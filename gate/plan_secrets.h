// The credentials that a run of the gate has to do with.
#pragma once

#include "gate/gate_plan.h"

namespace specgate {

// Those of the environment, and those that the config gives on either side.
Secrets secrets_of(const GatePlan& plan);

}  // namespace specgate
