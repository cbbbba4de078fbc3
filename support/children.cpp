#include "support/children.h"

#include <filesystem>
#include <fstream>
#include <sstream>

#include <unistd.h>

namespace specgate {

Children detached_children() {
    Children children;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
        std::string line;
        if (!std::getline(std::ifstream(entry.path() / "stat"), line)) {
            continue;
        }
        // "id (name) state parent group session ...", where the name may hold anything.
        std::istringstream fields(line.substr(line.rfind(')') + 1));
        char state = 0;
        pid_t parent = 0;
        pid_t group = 0;
        pid_t session = 0;
        if (fields >> state >> parent >> group >> session && parent == getpid() &&
            session != getsid(0)) {
            children[std::stoi(line)] = state;
        }
    }
    return children;
}

}  // namespace specgate
