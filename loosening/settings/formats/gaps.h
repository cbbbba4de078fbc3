// The parts of a file that its parser could not read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assertions/syntax/tree.h"

namespace specgate::inline loosening {

struct Gap {
    std::string text;  // Whole lines.
    int line = 0;
};

// One for each error in `syntax`, which was parsed from `source`.
std::vector<Gap> gaps_in(const reading::Syntax& syntax, std::string_view source);

}  // namespace specgate::inline loosening
