#include "support/strays.h"

#include "support/children.h"
#include "support/process.h"

namespace specgate {
namespace {

constexpr int max_generations = 10;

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
