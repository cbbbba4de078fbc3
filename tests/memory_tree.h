// A FileTree whose files are written in the test.
#pragma once

#include <map>
#include <utility>

#include "support/file_tree.h"

namespace specgate {

class MemoryTree : public FileTree {
public:
    using Files = std::map<std::string, std::string>;

    explicit MemoryTree(Files files) : files_(std::move(files)) {}

    std::optional<std::string> read(const std::string& path) const override {
        const auto found = files_.find(path);
        return found == files_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    Files files_;
};

}  // namespace specgate
