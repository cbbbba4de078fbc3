// Compares two runs by name. A pure function: everything it knows is in its arguments.
#pragma once

#include <vector>

#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// Adds the findings to `verdict`, under its policy. Checks that head's spec no longer yields are
// listed under its spec changes.
void compare_runs(RunRecord base, const RunRecord& head, Verdict& verdict);

// Gives one source of the record, and its results, another name.
void rename_source(RunRecord& record, const std::string& from, const std::string& to);

}  // namespace specgate::inline gate
