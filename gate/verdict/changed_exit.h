// Compares how a suite's command ended on the two sides, which its report does not tell.
#pragma once

#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// Adds a finding for each suite that ends in another way than at base, where the verdict has no
// failure that explains it.
void add_changed_exits(const RunRecord& base, const RunRecord& head, Verdict& verdict);

}  // namespace specgate::inline gate
