// Splits configuration that is written as code into words, strings and marks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline loosening {

struct CodeToken {
    enum Type { word, string, mark };

    Type type = mark;  // A number is a word, a regular expression a string, a line's end a mark.
    std::string text;
    int line = 0;
};

// `comment` starts one that runs to the end of the line: "#" or "//".
std::vector<CodeToken> split_code(std::string_view text, std::string_view comment);

}  // namespace specgate::inline loosening
