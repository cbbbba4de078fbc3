// The other names that symbolic links give to changed files.
#pragma once

#include <string>
#include <vector>

#include "repository/git/change.h"

namespace specgate::inline repository {

// Sorted. Where orders/lib is a link to lib, an edit of lib/tax.py is one of orders/lib/tax.py too.
std::vector<std::string> changed_by_any_name(const Change& change);

}  // namespace specgate::inline repository
