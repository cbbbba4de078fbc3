// The credentials that a run of the gate has to do with.
#pragma once

#include "gate/gate_plan.h"

namespace specgate {

// Source and prose hold a shorter value by chance.
constexpr size_t min_secret_in_source = 8;

// Those of the environment, and those that the config gives on either side.
Secrets secrets_of(const GatePlan& plan);

}  // namespace specgate
