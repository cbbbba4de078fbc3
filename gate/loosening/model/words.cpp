#include "gate/loosening/model/words.h"

#include <algorithm>

#include "support/words.h"

namespace specgate {

std::set<std::string> words_of(std::string_view text) {
    const std::vector<std::string> words = split_words(text);
    return {words.begin(), words.end()};
}

bool has_word(std::string_view text, std::initializer_list<std::string_view> wanted) {
    return std::ranges::any_of(words_of(text),
                               [&](const std::string& word) { return is_one_of(word, wanted); });
}

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

}  // namespace specgate
