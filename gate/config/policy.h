// How strict the gate is.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace specgate::inline specs {
class Node;
}

namespace specgate::inline gate {

// Which changed behaviour needs a person's approval, from the least to the most.
enum class BehaviourPolicy {
    report,    // None.
    api,       // That of an operation which does not change in the spec.
    approval,  // All.
};

struct Policy {
    bool spec_excuses = true;      // A matching spec change covers a loosening.
    bool loosening_blocks = true;  // Otherwise loosenings are only reported.
    bool flaky_blocks = false;     // Even a flake that base shares blocks.
    bool breaking_blocks = false;  // A spec change that breaks clients blocks.
    bool spec_loosening_needs_approval = false;
    BehaviourPolicy changed_behaviour = BehaviourPolicy::api;

    bool approval_excuses = true;
    std::string approval_label = "test-reviewer";
    std::vector<std::string> reviewers;  // In lower case, as user names ignore it.

    // The excuses that a team must opt in to.
    bool comment_excuses = false;
    bool count_excuses = false;
    bool any_spec_change_excuses = false;
};

// `node` is the config's `policy`, and may be empty.
Policy read_policy(Node node);

// Each setting that is weaker in `head`, as it was and as it is.
std::vector<std::pair<std::string, std::string>> weaker_settings(const Policy& base,
                                                                 const Policy& head);

}  // namespace specgate::inline gate
