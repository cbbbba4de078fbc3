// The static half of the gate: what can be told by reading the two sides.
#pragma once

#include "gate/gate_plan.h"
#include "gate/verdict.h"

namespace specgate {

// Adds spec changes, loosenings and fixture drift. Returns what became of the tests that are gone.
std::vector<DepartedTest> check_sources(const Change& change, const GatePlan& plan,
                                        Verdict& verdict);

}  // namespace specgate
