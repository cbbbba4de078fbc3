// What the files of a change are to its tests.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "assertions/model/change.h"

namespace specgate::inline loosening {

struct FileRoles {
    explicit FileRoles(const TreeChange& tree_change);

    const TreeChange& change;
    std::set<std::string> added;
    std::set<std::string> deleted;
    std::vector<std::string> old_tests;  // Those that both sides have.
};

}  // namespace specgate::inline loosening
