// Which of the config's `suites` the gate runs, and what the change does to them.
#pragma once

#include "gate/plan/gate_plan.h"

namespace specgate::inline gate {

// Nothing where a tree has no usable config.
struct ConfigsOfChange {
    const std::optional<Config>& base;
    const std::optional<Config>& target;
    const std::optional<Config>& head;
};

// Adds the suites that the change concerns, notes on changed commands, and a loosening for each
// suite that is removed or concerns fewer files.
void plan_suites(const ConfigsOfChange& configs, const Change& change, GatePlan& plan);

}  // namespace specgate::inline gate
