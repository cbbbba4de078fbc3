// Finds the blocks of a source file by their indentation, which needs no grammar.
#pragma once

#include <string_view>
#include <vector>

namespace specgate::inline loosening {

using TextLines = std::vector<std::string_view>;

// Lines are counted from 1, and both ends belong to it.
struct Passage {
    int first = 0;
    int last = 0;

    bool holds(int line) const { return line >= first && line <= last; }
};

// The statement or definition that starts on `line`: its annotations, its body and its closing
// bracket. `line` may also be that of an annotation.
Passage passage_at(const TextLines& lines, int line);

// The line that opens the block in which `line` stands; 0 at the top level.
int heading_of(const TextLines& lines, int line);

// Whether the line is blank, or starts with the mark of a comment.
bool is_without_code(std::string_view line);

}  // namespace specgate::inline loosening
