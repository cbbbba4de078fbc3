// The machine's processes, and our children among them.
#pragma once

#include <map>
#include <vector>

#include <sys/types.h>

namespace specgate {

struct ListedProcess {
    pid_t id = 0;
    char state = 0;  // 'Z' for one that has ended.
    pid_t parent = 0;
    pid_t group = 0;
    pid_t session = 0;
};

std::vector<ListedProcess> list_processes();

// Each with the letter of its state.
using Children = std::map<pid_t, char>;

// Our children in other sessions than our own. One in our own session came with us through `exec`,
// and was not started by us.
Children detached_children();

}  // namespace specgate
