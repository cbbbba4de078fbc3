#include "support/children.h"

#include <filesystem>
#include <fstream>
#include <sstream>

#include <unistd.h>

namespace specgate {

std::vector<ListedProcess> list_processes() {
    std::vector<ListedProcess> processes;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
        std::string line;
        if (!std::getline(std::ifstream(entry.path() / "stat"), line)) {
            continue;
        }
        // "id (name) state parent group session ...", where the name may hold anything.
        std::istringstream fields(line.substr(line.rfind(')') + 1));
        ListedProcess process{std::stoi(line)};
        if (fields >> process.state >> process.parent >> process.group >> process.session) {
            processes.push_back(process);
        }
    }
    return processes;
}

Children detached_children() {
    Children children;
    for (const ListedProcess& process : list_processes()) {
        if (process.parent == getpid() && process.session != getsid(0)) {
            children[process.id] = process.state;
        }
    }
    return children;
}

}  // namespace specgate
