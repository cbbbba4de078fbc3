// The loosening check as the gate calls it: a change in, findings out.
#pragma once

#include <string>
#include <vector>

#include "loosening/finding/loosening.h"
#include "support/file_tree.h"

namespace specgate {

struct Api;

// Paths are relative to the repository's root.
struct TreeChange {
    const FileTree& base;  // Each read is a question to git.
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

// A test as its source names it.
struct TestName {
    std::string file;
    std::string group;  // Its class, or the titles around it with a space between them.
    std::string name;
};

// A test of base that head does not have under the same name.
struct DepartedTest {
    TestName before;
    std::vector<TestName> successors;  // What it was renamed, moved or split into.
    bool went_with_its_code = false;
};

// In the tests that the change can affect.
struct AssertionCounts {
    size_t before = 0;
    size_t after = 0;
};

struct LooseningReport {
    std::vector<Loosening> loosenings;  // Sorted by file and line.
    std::vector<std::string> notes;     // What a reviewer should know, but does not block.
    std::vector<std::string> unknowns;  // Why the check cannot tell; makes the gate inconclusive.
    std::vector<DepartedTest> departed_tests;
    AssertionCounts assertions;
};

LooseningReport find_loosenings(const TreeChange& change, const TestFiles& test_files,
                                const std::vector<ApiChange>& apis);

}  // namespace specgate
