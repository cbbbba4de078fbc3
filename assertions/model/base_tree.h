// The files of base, read from head wherever the change left them alone, as that is quicker.
#pragma once

#include <set>
#include <string>

#include "assertions/model/change.h"

namespace specgate::inline assertions {

class BaseTree : public FileTree {
public:
    explicit BaseTree(const TreeChange& change)
        : change_(change), changed_(change.changed.begin(), change.changed.end()) {}

    std::optional<std::string> read(const std::string& path) const override {
        return (changed_.contains(path) ? change_.base : change_.head).read(path);
    }

private:
    const TreeChange& change_;
    std::set<std::string> changed_;
};

}  // namespace specgate::inline assertions
