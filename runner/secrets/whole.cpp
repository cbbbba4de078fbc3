#include "runner/secrets/whole.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace specgate::inline runner {
namespace {

constexpr size_t max_short_secret = 7;
constexpr size_t max_plain_word = 10;

// Of a line break or a space that is escaped, the last letter is no part of the next word.
bool ends_in_word(std::string_view text) {
    const bool is_escape = (text.size() >= 2 && text[text.size() - 2] == '\\') ||
                           (text.size() >= 3 && text[text.size() - 3] == '%');
    return !text.empty() && std::isalnum(static_cast<unsigned char>(text.back())) != 0 &&
           !is_escape;
}

bool starts_in_word(std::string_view text) {
    return !text.empty() && std::isalnum(static_cast<unsigned char>(text.front())) != 0;
}

bool is_plain_word(std::string_view secret) {
    const auto is_lower_case = [](unsigned char letter) { return std::islower(letter) != 0; };
    return secret.size() <= max_plain_word && std::ranges::all_of(secret, is_lower_case);
}

// Whether a word between these is a name, or part of a name or a path.
bool is_in_a_name(std::string_view before, std::string_view after) {
    constexpr std::string_view joints = "_-./";
    constexpr auto after_a_name = std::to_array<std::string_view>({"=", "\":", "':", "://"});
    const bool is_joined_before = !before.empty() && joints.find(before.back()) != joints.npos;
    const bool is_joined_after = !after.empty() && joints.find(after.front()) != joints.npos &&
                                 starts_in_word(after.substr(1));
    return is_joined_before || is_joined_after ||
           std::ranges::any_of(after_a_name, [&](auto sign) { return after.starts_with(sign); });
}

bool is_there_by_chance(std::string_view secret, std::string_view before, std::string_view after) {
    const bool is_within_word = (ends_in_word(before) && starts_in_word(secret)) ||
                                (ends_in_word(secret) && starts_in_word(after));
    if (is_plain_word(secret)) {
        return is_within_word || is_in_a_name(before, after);
    }
    return is_within_word && secret.size() <= max_short_secret;
}

}  // namespace

std::vector<TextSpan> find_whole_secret(std::string_view secret, std::string_view text) {
    std::vector<TextSpan> spans;
    for (size_t at = 0; (at = text.find(secret, at)) != std::string_view::npos; ++at) {
        if (!is_there_by_chance(secret, text.substr(0, at), text.substr(at + secret.size()))) {
            spans.push_back({at, at + secret.size()});
        }
    }
    return spans;
}

}  // namespace specgate::inline runner
