#include "runner/secrets/skeleton.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace specgate::inline runner {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdefABCDEF";

// An opening, and then a fixed number of characters from a set.
struct EscapeForm {
    std::string_view opening;
    std::string_view digits;
    size_t count;
};

constexpr auto escape_forms = std::to_array<EscapeForm>({
    {"%25", hex_digits, 2},  // Encoded twice.
    {"%", hex_digits, 2},
    {"\\u", hex_digits, 4},
    {"\\U", hex_digits, 8},
    {"\\x", hex_digits, 2},
    {"\\", "01234567", 3},
    {"\\", "nrt", 1},
});

// The length up to and with `closing`, if only `inner` characters come before it; or else 0.
size_t length_through(char closing, std::string_view inner, std::string_view text, size_t from) {
    constexpr size_t longest = 12;
    const size_t end = text.substr(0, longest).find_first_not_of(inner, from);
    return end != std::string_view::npos && text[end] == closing ? end + 1 : 0;
}

// Of the escape that the text starts with; 0 if it starts with none.
size_t escape_length(std::string_view text) {
    for (const auto& [opening, digits, count] : escape_forms) {
        const size_t length = opening.size() + count;
        if (text.starts_with(opening) && text.size() >= length &&
            text.substr(0, length).find_first_not_of(digits, opening.size()) == std::string::npos) {
            return length;
        }
    }
    if (text.starts_with('&')) {
        return length_through(';', "#0123456789ABCDEFabcdefghijklmnopqrstuvwxyz", text, 1);
    }
    return text.starts_with("\x1b[") ? length_through('m', "0123456789;", text, 2) : 0;
}

}  // namespace

Skeleton skeleton_of(std::string_view text) {
    Skeleton skeleton;
    for (size_t at = 0; at < text.size();) {
        if (std::isalnum(static_cast<unsigned char>(text[at])) == 0) {
            at += std::max<size_t>(escape_length(text.substr(at)), 1);
            continue;
        }
        skeleton.letters += text[at];
        skeleton.offsets.push_back(at++);
    }
    return skeleton;
}

}  // namespace specgate::inline runner
