// Sorts the files that git ignores, and that a checkout therefore lacks.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "repository/git/change.h"

namespace specgate::inline repository {

// Paths from the root. A folder stands for all that it holds.
struct IgnoredFiles {
    std::vector<std::string> listed;  // Those that the config's `copy` names.

    // Installed packages, listed or not, whose versions the change alters. They are head's alone.
    std::vector<std::string> upgraded;

    std::vector<std::string> others;  // Without caches and editors' files.
};

IgnoredFiles sort_ignored_files(const Change& change, const std::vector<std::string>& copy);

// Whether a tool keeps it for itself, so that no test can depend on it.
bool is_cache(const std::filesystem::path& path);

// Whether `copy` can name it without bringing head's own code along: settings, keys and packages.
bool is_safe_to_copy(const std::filesystem::path& root, const std::string& path);

}  // namespace specgate::inline repository
