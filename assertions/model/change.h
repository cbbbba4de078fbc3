// A change to a repository, as the readers of test files see it.
#pragma once

#include <string>
#include <vector>

#include "support/file_tree.h"

namespace specgate::inline assertions {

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

}  // namespace specgate::inline assertions
