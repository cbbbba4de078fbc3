// Compares two versions of a spec by what they mean.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "specs/diff/spec_change.h"
#include "specs/model/api.h"

namespace specgate::inline specs {

// A parameter, property or example that is the same under another name.
struct Rename {
    std::string before;
    std::string after;
};

struct SpecDiff {
    std::vector<SpecChange> changes;  // By operation.
    size_t prose_changes = 0;         // Descriptions, summaries, examples and the like.

    // Both by the name that an operation has in the new version.
    std::map<std::string, const Operation*> earlier_operations;
    std::multimap<std::string, Rename> renames;
};

// The result points into `before`.
SpecDiff diff_specs(const Api& before, const Api& after);

}  // namespace specgate::inline specs
