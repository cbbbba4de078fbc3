// The project's history as plain values, for reports. Reading creates nothing.
#pragma once

#include <string>
#include <vector>

#include "runner/history/backlog.h"
#include "runner/history/history.h"

namespace specgate::inline gate {

enum class Branches { current, all };

// Empty where there is no history. Throws an Error for one that cannot be read.
Backlog read_backlog(Branches branches = Branches::current);

struct RunGridRow {
    std::string source;
    std::string operation;               // Empty for a suite's tests.
    std::vector<OperationCounts> cells;  // One for each run; all 0 where it had no such checks.
};

struct RunGrid {
    std::vector<PastRun> runs;     // The oldest first.
    std::vector<RunGridRow> rows;  // Sorted by source and operation.
};

// The last runs of the current branch. Empty, or an Error, as for read_backlog().
RunGrid read_run_grid(size_t run_count);

}  // namespace specgate::inline gate
