// Prunes the project's history, and carries it from one machine to another.
#pragma once

#include <string>
#include <vector>

namespace specgate::inline gate {

struct UpkeepCounts {
    size_t affected = 0;  // The runs that were removed, exported or added.
    size_t held = 0;      // Those in the project's history afterwards.
};

struct PruneLimits {
    int runs = -1;  // How many of the latest to keep; negative for no limit, as for the next.
    int days = -1;
};

UpkeepCounts prune_history(const PruneLimits& limits);

// The file is itself a history. It is replaced in one step.
UpkeepCounts export_history(const std::string& path);

// A folder stands for its *.db files. Adds nothing unless every file is a history. A run that is
// there already is not added again.
UpkeepCounts merge_histories(const std::vector<std::string>& paths);

}  // namespace specgate::inline gate
