#include "support/strays.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "support/process.h"

namespace specgate {
namespace {

constexpr int max_generations = 10;

// Each with the letter of its state.
using Children = std::map<pid_t, char>;

// Our children in other sessions than our own. One in our own session came with us through `exec`,
// and was not started by us.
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

Children children_except(const std::set<pid_t>& spared) {
    Children children = detached_children();
    std::erase_if(children, [&](const auto& child) { return spared.contains(child.first); });
    return children;
}

}  // namespace

StrayCatcher::StrayCatcher() {
    for (const auto& [id, state] : detached_children()) {
        spared_.insert(id);
    }
}

StrayCatcher::~StrayCatcher() {
    // Ending one stray hands us its own children.
    for (int generation = 0; generation < max_generations; ++generation) {
        const Children strays = children_except(spared_);
        if (strays.empty()) {
            return;
        }
        for (const auto& [id, state] : strays) {
            terminate_process(id);
        }
    }
}

size_t StrayCatcher::living() const {
    Children strays = children_except(spared_);
    std::erase_if(strays, [](const auto& stray) { return stray.second == 'Z'; });
    return strays.size();
}

}  // namespace specgate
