// Keeps text that others wrote from acting on a terminal or a CI runner.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/formats/renderers.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline cli {
namespace {

// Controls; what breaks a line or turns the writing direction; and what XML cannot hold.
constexpr auto unprintable = std::to_array<std::pair<char32_t, char32_t>>(
    {{0, 8}, {0x0B, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {0xFFFE, 0xFFFF}});

bool is_unprintable(char32_t code) {
    return std::ranges::any_of(unprintable, [&](const auto& range) {
        return range.first <= code && code <= range.second;
    });
}

char32_t code_of(std::string_view character) {
    const unsigned lead_bits = character.size() == 1 ? 0x7FU : 0x7FU >> character.size();
    char32_t code = static_cast<unsigned char>(character[0]) & lead_bits;
    for (const char byte : character.substr(1)) {
        code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    return code;
}

// Runners skip Unicode's spaces too, so whatever is not ASCII is taken for one.
bool is_visible_ascii(char byte) {
    return byte > ' ' && static_cast<unsigned char>(byte) < 0x80;
}

bool starts_line(const std::string& text, size_t at) {
    while (at > 0 && text[at - 1] != '\n' && !is_visible_ascii(text[at - 1])) {
        --at;
    }
    return at == 0 || text[at - 1] == '\n';
}

}  // namespace

std::string printable(std::string_view text) {
    const std::string valid = repair_utf8(text);
    std::string result;
    for (size_t at = 0, end = 1; at < valid.size(); at = end++) {
        while (end < valid.size() && is_continuation(valid[end])) {
            ++end;
        }
        const std::string_view character(&valid[at], end - at);
        const char32_t code = code_of(character);
        if (!is_unprintable(code)) {
            result += character;
        } else if (code < 0x100) {
            result += fmt::format("\\x{:02x}", static_cast<unsigned>(code));
        } else {
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
        }
    }
    return result;
}

std::string defuse_log_commands(std::string text, const Escapes& escapes) {
    for (const std::string_view opening : {"##[", "##vso["}) {
        const std::string_view stem = opening.substr(0, opening.size() - 1);
        text = replace_all(std::move(text), opening, fmt::format("{}{}", stem, escapes.bracket));
    }
    std::string result;
    size_t done = 0;
    for (size_t at = text.find("::"); at != std::string::npos; at = text.find("::", at + 2)) {
        if (starts_line(text, at)) {
            result.append(text, done, at - done).append(escapes.colon);
            done = at + 1;
        }
    }
    return done == 0 ? std::move(text) : result.append(text, done);
}

}  // namespace specgate::inline cli
