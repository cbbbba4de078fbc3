#include "gate/config/policy.h"

#include <algorithm>
#include <array>

#include "specs/documents/document.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

struct Excuse {
    std::string_view name;
    bool Policy::*is_allowed;
};

constexpr auto excuses = std::to_array<Excuse>({
    {"spec", &Policy::spec_excuses},
    {"approval", &Policy::approval_excuses},
    {"comment", &Policy::comment_excuses},
    {"count", &Policy::count_excuses},
    {"any-spec-change", &Policy::any_spec_change_excuses},
});

// In the order of BehaviourPolicy.
constexpr auto behaviour_policies = std::to_array<std::string_view>({"report", "api", "approval"});

std::string setting_of(BehaviourPolicy policy) {
    return std::string("changed_behaviour: ")
        .append(behaviour_policies.at(static_cast<size_t>(policy)));
}

using Settings = std::vector<std::pair<std::string, std::string>>;

void compare_approvals(const Policy& base, const Policy& head, Settings& weaker) {
    if (!head.approval_excuses) {
        return;
    }
    if (lowercase(base.approval_label) != lowercase(head.approval_label)) {
        weaker.emplace_back("approval_label: " + base.approval_label,
                            "approval_label: " + head.approval_label);
    }
    for (const std::string& reviewer : head.reviewers) {
        if (std::ranges::count(base.reviewers, reviewer) == 0) {
            weaker.emplace_back("reviewers without " + reviewer, "reviewers with " + reviewer);
        }
    }
}

}  // namespace

Policy read_policy(Node node) {
    Policy policy{.loosening_blocks = node["loosening"].text() != "report",
                  .flaky_blocks = node["flaky"].text() == "block",
                  .breaking_blocks = node["breaking"].text() == "block",
                  .spec_loosening_needs_approval = node["spec_loosening"].text() == "approval"};
    if (const Node setting = node["changed_behaviour"]) {
        policy.changed_behaviour = static_cast<BehaviourPolicy>(
            std::ranges::find(behaviour_policies, setting.text()) - behaviour_policies.begin());
    }
    if (node["excuses"]) {
        const std::vector<std::string> names = node["excuses"].texts();
        for (const Excuse& excuse : excuses) {
            policy.*excuse.is_allowed = std::ranges::count(names, excuse.name) > 0;
        }
    }
    if (node["approval_label"]) {
        policy.approval_label = node["approval_label"].text();
    }
    for (const std::string& reviewer : node["reviewers"].texts()) {
        policy.reviewers.push_back(lowercase(reviewer.substr(reviewer.starts_with('@') ? 1 : 0)));
    }
    return policy;
}

Settings weaker_settings(const Policy& base, const Policy& head) {
    Settings weaker;
    const auto compare = [&](bool Policy::*is_strict, const char* before, const char* after) {
        if (base.*is_strict && !(head.*is_strict)) {
            weaker.emplace_back(before, after);
        }
    };
    compare(&Policy::loosening_blocks, "loosening: block", "loosening: report");
    compare(&Policy::flaky_blocks, "flaky: block", "flaky: tolerate");
    compare(&Policy::breaking_blocks, "breaking: block", "breaking: report");
    compare(&Policy::spec_loosening_needs_approval, "spec_loosening: approval",
            "spec_loosening: report");
    if (head.changed_behaviour < base.changed_behaviour) {
        weaker.emplace_back(setting_of(base.changed_behaviour), setting_of(head.changed_behaviour));
    }
    for (const Excuse& excuse : excuses) {
        if (!(base.*excuse.is_allowed) && head.*excuse.is_allowed) {
            const std::string name(excuse.name);
            weaker.emplace_back("excuses without " + name, "excuses with " + name);
        }
    }
    compare_approvals(base, head, weaker);
    return weaker;
}

}  // namespace specgate::inline gate
