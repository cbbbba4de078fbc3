// Keeps a construct that the grammar does not know from garbling the code around it.
#pragma once

#include <string>
#include <vector>

#include "assertions/frameworks/language.h"

namespace specgate::inline assertions::reading {

// A syntax error that spans more lines than this may have swallowed whole tests.
constexpr int longest_small_error = 3;

struct Repair {
    std::string source;  // Every line keeps its number.
    std::vector<int> blanked_lines;
};

// Respells what the language knows how to, and then blanks the few lines that cause large errors.
Repair repair(std::string_view source, const Grammar& grammar, const Language& language);

}  // namespace specgate::inline assertions::reading
