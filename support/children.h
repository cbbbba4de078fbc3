// Our children among the machine's processes.
#pragma once

#include <vector>

#include "support/system.h"

namespace specgate {

// Our children in other sessions than our own. One in our own session came with us through `exec`,
// and was not started by us.
std::vector<ListedProcess> detached_children();

}  // namespace specgate
