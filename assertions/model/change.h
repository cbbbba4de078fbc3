// A change to a repository, as the readers of test files see it, and where its files lie.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "support/file_tree.h"

namespace specgate::inline assertions {

// Globs for the test files that the usual names don't tell, and for those that they tell wrongly.
struct TestFiles {
    std::vector<std::string> include;
    std::vector<std::string> exclude;
};

// Paths are relative to the repository's root.
struct TreeChange {
    const FileTree& base;  // Each read is a question to git.
    const FileTree& head;
    std::vector<std::string> changed;  // Added, edited or deleted; a rename is two entries.
    std::vector<std::string> files;    // Every file that head has, sorted.
    TestFiles test_files;
};

// "a/b/" for "a/b/c.go", and "" for "c.go".
inline std::string_view folder_of(std::string_view path) {
    return path.substr(0, path.rfind('/') + 1);
}

inline std::string file_name_of(std::string_view path) {
    return std::string(path.substr(folder_of(path).size()));
}

// "a/" for "a/b/".
inline std::string_view folder_above(std::string_view folder) {
    return folder_of(folder.substr(0, folder.size() - 1));
}

// How many characters two paths share at their start.
inline size_t closeness_of(std::string_view first, std::string_view second) {
    return std::ranges::mismatch(first, second).in1 - first.begin();
}

}  // namespace specgate::inline assertions
