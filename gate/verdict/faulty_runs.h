// Tells which sources of two runs cannot be compared, since one side did not run to its end.
#pragma once

#include <set>
#include <string>

#include "gate/verdict/run_comparison.h"

namespace specgate::inline gate {

// "orders: ", to open what is said about it.
std::string prefix_for(const Source& source);

struct FaultyRuns {
    RunComparison found;             // What can still be said of them.
    std::set<std::string> unusable;  // The names of the sources.
};

FaultyRuns find_faulty_runs(const RunRecord& base, const RunRecord& head, const Policy& policy);

}  // namespace specgate::inline gate
