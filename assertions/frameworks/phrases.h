// Reduces the many spellings of a matcher to one key.
#pragma once

#include <string>
#include <string_view>

namespace specgate::inline assertions::reading {

// `assertNotEqual`, `refute_equal` and `not.toEqual` are all "equal", negated.
struct Phrase {
    std::string key;  // Empty for a word that only links others, such as `to` or `assert`.
    bool is_negated = false;
    std::string first_word;
    std::string last_link;  // The word before the key.
};

Phrase phrase_of(std::string_view name);

}  // namespace specgate::inline assertions::reading
