// The loosening check as the gate calls it: a change in, findings out.
#pragma once

#include <string>
#include <vector>

#include "gate/loosening/loosening.h"
#include "support/file_tree.h"

namespace specgate {

struct Api;

// Paths are relative to the repository's root.
struct TreeChange {
    const FileTree& base;  // Each read costs a git process.
    const FileTree& head;
    std::vector<std::string> changed;  // Added, edited or deleted; a rename is two entries.
    std::vector<std::string> files;    // Every file that head has.
};

// Globs for the test files that the usual names don't tell, and for those that they tell wrongly.
struct TestFiles {
    std::vector<std::string> include;
    std::vector<std::string> exclude;
};

// One API on both sides. A side that has no such API has one without operations.
struct ApiChange {
    const Api* base = nullptr;
    const Api* head = nullptr;
    std::string folder;  // Where the service lives in a monorepo; empty for the root.
};

struct LooseningReport {
    std::vector<Loosening> loosenings;  // Sorted by file and line.
    std::vector<std::string> notes;     // What a reviewer should know, but does not block.
    std::vector<std::string> unknowns;  // Why the check cannot tell; makes the gate inconclusive.
};

LooseningReport find_loosenings(const TreeChange& change, const TestFiles& test_files,
                                const std::vector<ApiChange>& apis);

}  // namespace specgate
