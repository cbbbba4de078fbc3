#include "assertions/syntax/selectors.h"

#include <cstdlib>
#include <string>

#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

void take_step(const Node& node, const std::string& step, Nodes& picked) {
    char* rest = nullptr;
    const long position = std::strtol(step.c_str(), &rest, 10);
    const bool is_position = rest != step.c_str();
    const long first = position < 0 ? position + std::ssize(node.children) : position;
    long index = 0;
    for (const Node& child : node.children) {
        const bool is_at_position = index == first || (index > first && *rest == '.');
        if (is_position ? is_at_position
                        : step == "*" || step == child.field || step == child.kind) {
            picked.push_back(&child);
        }
        ++index;
    }
}

}  // namespace

Nodes select(const Node& node, std::string_view selector) {
    Nodes all;
    for (const std::string& path : split(selector, ',')) {
        Nodes reached = {&node};
        for (const std::string& step : split(path, '/')) {
            Nodes picked;
            for (const Node* parent : step.empty() ? Nodes{} : reached) {
                take_step(*parent, step, picked);
            }
            reached = std::move(picked);
        }
        all.insert(all.end(), reached.begin(), reached.end());
    }
    return all;
}

const Node& select_one(const Node& node, std::string_view selector) {
    static const Node missing;
    const Nodes picked = select(node, selector);
    return picked.empty() ? missing : *picked[0];
}

}  // namespace specgate::inline assertions::reading
