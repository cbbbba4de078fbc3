// Failures of contract tests that weigh less than their bucket says: the config waives their rule,
// or the whole service deviates in that way.
#pragma once

#include <vector>

#include "gate/verdict/pairing.h"
#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// Moves such findings to another bucket. `pairs` are those of the two records.
void make_allowances(const RunRecord& base, const RunRecord& head,
                     const std::vector<CheckPair>& pairs, std::vector<Finding>& findings);

}  // namespace specgate::inline gate
