// Compares two runs by name. A pure function: everything it knows is in its arguments.
#pragma once

#include <string>

#include "gate/verdict/run_comparison.h"

namespace specgate::inline gate {

RunComparison compare_runs(const RunRecord& base, const RunRecord& head, const Policy& policy);

// Gives one source of the record, and its results, another name.
void rename_source(RunRecord& record, const std::string& from, const std::string& to);

}  // namespace specgate::inline gate
