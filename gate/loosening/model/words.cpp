#include "gate/loosening/model/words.h"

#include <algorithm>
#include <cctype>

namespace specgate {

std::set<std::string> words_of(std::string_view text) {
    std::set<std::string> words;
    std::string word;
    bool follows_lower_case = false;
    for (const unsigned char letter : text) {
        if (std::isalnum(letter) == 0 || (follows_lower_case && std::isupper(letter) != 0)) {
            words.insert(word);
            word.clear();
        }
        if (std::isalnum(letter) != 0) {
            word += static_cast<char>(std::tolower(letter));
        }
        follows_lower_case = std::islower(letter) != 0;
    }
    words.insert(word);
    words.erase("");
    return words;
}

bool has_word(std::string_view text, std::initializer_list<std::string_view> wanted) {
    return std::ranges::any_of(words_of(text),
                               [&](const std::string& word) { return is_one_of(word, wanted); });
}

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

}  // namespace specgate
