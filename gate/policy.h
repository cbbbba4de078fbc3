// How strict the gate is.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace specgate {

class Node;

struct Policy {
    bool spec_excuses = true;      // A matching spec change covers a loosening.
    bool loosening_blocks = true;  // Otherwise loosenings are only reported.
    bool flaky_blocks = false;     // Even a flake that base shares blocks.
    bool breaking_blocks = false;  // A spec change that breaks clients blocks.
    bool spec_loosening_needs_approval = false;
};

// `node` is the config's `policy`, and may be empty.
Policy read_policy(Node node);

// Each setting that is weaker in `head`, as it was and as it is.
std::vector<std::pair<std::string, std::string>> weaker_settings(const Policy& base,
                                                                 const Policy& head);

}  // namespace specgate
