// A regular expression's structure, as far as writing a text for it needs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline specs {

struct PatternTerm;
using PatternSequence = std::vector<PatternTerm>;

// One character or a group, repeated. Anchors and look-arounds are left out.
struct PatternTerm {
    std::string character;                      // A literal, an escape or a class, as written.
    std::vector<PatternSequence> alternatives;  // For a group.
    size_t least = 1;
    size_t most = 1;
};

// The whole pattern as one group. A malformed one is read as far as it goes.
PatternTerm parse_pattern(std::string_view source);

}  // namespace specgate::inline specs
