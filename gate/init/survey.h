// Finds what a repository has for specgate to work with.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/file_tree.h"

namespace specgate::inline repository {
class Repository;
}

namespace specgate::inline gate {}

namespace specgate::inline gate::setup {

// The working tree's own files: without those that are ignored, or that were copied from others.
class Survey {
public:
    explicit Survey(const Repository& repository);

    // Below `folder`, which is "" for the root. The glob is matched from there.
    std::vector<std::string> find(const std::string& glob, const std::string& folder = "") const;

    bool has(const std::string& path) const;

    // The nearest folder above `path` that has one of the files; or else the root, which is "".
    std::string project_of(const std::string& path,
                           const std::vector<std::string>& manifests) const;

    // As UTF-8; empty if the file is absent or cannot be read.
    std::string text_of(const std::string& path) const;

    std::vector<std::string> specs() const;

    // The settings, keys and installed packages that git ignores.
    const std::vector<std::string>& safe_ignored_files() const { return ignored_; }

    const FileTree& tree() const { return tree_; }

private:
    DiskTree tree_;
    std::vector<std::string> files_;  // Sorted.
    std::vector<std::string> ignored_;
};

// "" for a file in the root.
std::string folder_of(const std::string& path);

// `folder` may be "".
std::string path_in(const std::string& folder, const std::string& name);

// The reverse of path_in(), for a path below `folder`.
std::string path_from(const std::string& folder, const std::string& path);

// The specs that the config of the current folder or of its repository lists; or else all that
// there are. The paths are absolute.
std::vector<std::filesystem::path> specs_from_here();

}  // namespace specgate::inline gate::setup
