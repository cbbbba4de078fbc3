// Writes texts that are likely to match a pattern. The caller checks them.
#pragma once

#include <string>

#include "specs/samples/pattern_tree.h"

namespace specgate::inline specs {

class PatternWriter {
public:
    struct Choices {
        size_t extra = 0;    // About how many characters to add by optional repeats.
        size_t branch = 0;   // Which alternative each group takes.
        size_t first = 0;    // Which of the characters that a class allows comes first.
        size_t stride = 0;   // How far each next one lies from that; mixes kinds for look-aheads.
        size_t scatter = 0;  // If set, it seeds a further offset for each character.
    };

    explicit PatternWriter(std::string_view source) : pattern_(parse_pattern(source)) {}

    std::string write(Choices choices);

private:
    void write_term(const PatternTerm& term);
    void write_once(const PatternTerm& term);
    size_t next_scatter();

    PatternTerm pattern_;
    Choices choices_;
    std::string text_;
    size_t steps_ = 0;
};

}  // namespace specgate::inline specs
