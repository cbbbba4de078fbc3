// This process's children.
#pragma once

#include <map>

#include <sys/types.h>

namespace specgate {

// Each with the letter of its state.
using Children = std::map<pid_t, char>;

// Our children in other sessions than our own. One in our own session came with us through `exec`,
// and was not started by us.
Children detached_children();

}  // namespace specgate
