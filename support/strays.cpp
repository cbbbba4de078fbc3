#include "support/strays.h"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "support/process.h"

namespace specgate {
namespace {

constexpr int max_generations = 10;

// Our children in other sessions than our own. One in our own session came with us through `exec`,
// and was not started by us.
std::set<pid_t> detached_children() {
    std::set<pid_t> children;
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
            children.insert(std::stoi(line));
        }
    }
    return children;
}

}  // namespace

StrayCatcher::StrayCatcher() : spared_(detached_children()) {}

StrayCatcher::~StrayCatcher() {
    // Ending one stray hands us its own children.
    for (int generation = 0; generation < max_generations; ++generation) {
        std::set<pid_t> strays = detached_children();
        std::erase_if(strays, [&](pid_t id) { return spared_.contains(id); });
        if (strays.empty()) {
            return;
        }
        for (const pid_t id : strays) {
            terminate_process(id);
        }
    }
}

}  // namespace specgate
