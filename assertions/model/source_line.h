// A statement's place and wording, cheap enough to copy onto everything that it causes.
#pragma once

#include <string>
#include <string_view>

namespace specgate::inline assertions {

// The views point into the storage of the Suite that was read.
struct SourceLine {
    std::string_view file;
    int number = 0;         // From 1; 0 where there is no such line.
    std::string_view text;  // A wrapped statement is here in full.

    bool operator==(const SourceLine&) const = default;
};

// Whether two lines differ in their place and indentation at most.
bool reads_alike(const SourceLine& first, const SourceLine& second);

// The statement on one line, short enough to quote.
std::string one_line(const SourceLine& line);

int last_number_of(const SourceLine& line);  // A statement may span several lines.

}  // namespace specgate::inline assertions
