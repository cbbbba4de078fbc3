// A text's letters and digits, which stay the same however it is escaped, wrapped or coloured.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline runner {

// A range of bytes in a text.
struct TextSpan {
    size_t start = 0;
    size_t end = 0;
};

struct Skeleton {
    std::string letters;          // ASCII only, in their own case.
    std::vector<size_t> offsets;  // Of each letter in the text.
};

// An escape such as %2F, \n, \u00e4 or &amp; counts as punctuation, and so does a colour code.
Skeleton skeleton_of(std::string_view text);

}  // namespace specgate::inline runner
