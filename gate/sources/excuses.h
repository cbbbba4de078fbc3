// The excuses that a team must opt in to. Each is easier to give than spec cover or an approval.
#pragma once

#include <vector>

#include "assertions/model/change.h"
#include "gate/config/policy.h"
#include "loosening/finding/api_change.h"
#include "loosening/finding/report.h"

namespace specgate::inline gate {

// Gives each loosening of the report the first excuse that the policy allows and that applies.
void grant_opt_in_excuses(const TreeChange& change, const std::vector<ApiChange>& apis,
                          const Policy& policy, LooseningReport& report);

}  // namespace specgate::inline gate
