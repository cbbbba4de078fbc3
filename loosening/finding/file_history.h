// The commits before a change, by which it can be told to be a revert.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "support/file_tree.h"

namespace specgate::inline loosening {

struct PastCommit {
    std::string id;
    std::shared_ptr<const FileTree> parent;
    std::shared_ptr<const FileTree> tree;
    std::vector<std::string> changed;
};

// The last few commits up to base that changed a file. An empty function stands for no history.
using FileHistory = std::function<std::vector<PastCommit>(const std::string& path)>;

}  // namespace specgate::inline loosening
