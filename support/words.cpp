#include "support/words.h"

#include <cctype>

namespace specgate {

std::vector<std::string> split_words(std::string_view name) {
    std::vector<std::string> words{""};
    bool follows_lower_case = false;
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_separator = byte < 0x80 && std::isalnum(byte) == 0;
        if (is_separator || (follows_lower_case && std::isupper(byte) != 0)) {
            words.emplace_back();
        }
        if (!is_separator) {
            words.back() += static_cast<char>(std::tolower(byte));
        }
        follows_lower_case = std::islower(byte) != 0 || std::isdigit(byte) != 0;
    }
    std::erase(words, "");
    return words;
}

}  // namespace specgate
