#include "support/words.h"

namespace specgate {

std::vector<std::string> split_words(std::string_view name) {
    constexpr size_t usual_count = 8;
    std::vector<std::string> words;
    words.reserve(usual_count);
    bool is_in_word = false;
    bool follows_lower_case = false;
    for (const char letter : name) {
        const bool is_upper = letter >= 'A' && letter <= 'Z';
        const bool is_lower = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
        const bool is_separator =
            !is_upper && !is_lower && static_cast<unsigned char>(letter) < 0x80;
        if (!is_separator) {
            if (!is_in_word || (follows_lower_case && is_upper)) {
                words.emplace_back();
            }
            words.back() += is_upper ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
        is_in_word = !is_separator;
        follows_lower_case = is_lower;
    }
    return words;
}

}  // namespace specgate
