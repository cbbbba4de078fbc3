// Tells which sources of two runs can be compared at all.
#pragma once

#include <set>
#include <string>

#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// "orders: ", to open what is said about it.
std::string prefix_for(const Source& source);

// Says in the verdict what keeps a source from passing, and returns those that cannot be compared.
std::set<std::string> weigh_evidence(const RunRecord& base, const RunRecord& head,
                                     Verdict& verdict);

}  // namespace specgate::inline gate
