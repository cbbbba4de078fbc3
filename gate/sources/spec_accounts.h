// Finds out whether the operations behind a changed behaviour change in the spec too.
#pragma once

#include <vector>

#include "gate/plan/gate_plan.h"
#include "gate/verdict/changed_behaviour.h"

namespace specgate::inline gate {

// Gives each behaviour an account for each of its operations that changes. A new description or
// example counts, since a spec has no other way to state a rule such as a rate of tax. Of a
// spec that is in no diff, neither those count nor a change that loosens it.
void add_spec_accounts(const GatePlan& plan, std::vector<ChangedBehaviour>& behaviours);

}  // namespace specgate::inline gate
