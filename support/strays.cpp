#include "support/strays.h"

#include <algorithm>

#include "support/children.h"
#include "support/process.h"

namespace specgate {
namespace {

constexpr int max_generations = 10;

std::vector<ListedProcess> children_except(const std::set<pid_t>& spared) {
    std::vector<ListedProcess> children = detached_children();
    std::erase_if(children, [&](const ListedProcess& child) { return spared.contains(child.id); });
    return children;
}

}  // namespace

StrayCatcher::StrayCatcher() {
    for (const ListedProcess& child : detached_children()) {
        spared_.insert(child.id);
    }
}

StrayCatcher::~StrayCatcher() {
    // Ending one stray hands us its own children.
    for (int generation = 0; generation < max_generations; ++generation) {
        const std::vector<ListedProcess> strays = children_except(spared_);
        if (strays.empty()) {
            return;
        }
        for (const ListedProcess& stray : strays) {
            terminate_process(stray.id);
        }
    }
}

size_t StrayCatcher::living() const {
    return std::ranges::count(children_except(spared_), false, &ListedProcess::has_ended);
}

}  // namespace specgate
