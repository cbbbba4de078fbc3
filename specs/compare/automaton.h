// A regular expression as a finite automaton, for the expressions that are truly regular.
#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <vector>

namespace specgate::inline specs {

// Each ASCII character, and one for each of the two classes into which an expression that names
// no other character divides the rest.
constexpr size_t alphabet_size = 130;
std::string letter_at(size_t index);

struct Automaton {
    struct State {
        std::bitset<alphabet_size> letters;  // Each leads to the next state.
        std::vector<size_t> jumps;           // Taken without reading a letter.
    };

    std::vector<State> states;  // It starts in the first, and accepts in the last.
};

// It accepts the texts that hold a match. Nothing for look-arounds, back-references, inner anchors,
// Unicode classes, and very large counts.
std::optional<Automaton> automaton_for(const std::string& pattern);

}  // namespace specgate::inline specs
