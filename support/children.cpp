#include "support/children.h"

#include <unistd.h>

namespace specgate {

std::vector<ListedProcess> detached_children() {
    std::vector<ListedProcess> children = list_processes();
    std::erase_if(children, [](const ListedProcess& process) {
        return process.parent != getpid() || process.session == getsid(0);
    });
    return children;
}

}  // namespace specgate
