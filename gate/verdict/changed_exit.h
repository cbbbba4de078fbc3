// Compares how a suite's command ended on the two sides, which its report does not tell.
#pragma once

#include <vector>

#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// A finding for each suite that ends in another way than at base, where none of the `known`
// findings explains it.
std::vector<Finding> find_changed_exits(const RunRecord& base, const RunRecord& head,
                                        const std::vector<Finding>& known);

}  // namespace specgate::inline gate
