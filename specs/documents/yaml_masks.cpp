#include "specs/documents/yaml_masks.h"

#include <nlohmann/json.hpp>

#include "support/text.h"

namespace specgate::inline specs {
namespace {

constexpr std::string_view mask_start = "\xEF\xB7";
constexpr std::string_view question_mask = "\uFDD0";
constexpr std::string_view pair_mask = "\uFDD1";

// Follows a masked pair. Where escapes count, that is in double quotes, it comes back as "!".
constexpr std::string_view escape_probe = "\\x21";

constexpr size_t escape_length = 6;  // \uD83D

// Only a question mark that starts a node and stands before a blank opens an explicit key.
bool opens_key(std::string_view text, size_t at) {
    const size_t before = text.substr(0, at).find_last_not_of(" \t");
    const bool starts_node = before == std::string_view::npos ||
                             contains("\n\r[{,", text.substr(before, 1)) ||
                             (before + 1 < at && contains("-?:", text.substr(before, 1)));
    return starts_node && contains(" \t\r\n", text.substr(at + 1, 1));
}

// `second_digits` tells a high surrogate from a low one.
bool is_surrogate_escape(std::string_view text, std::string_view second_digits) {
    return text.size() >= escape_length && text.starts_with("\\u") &&
           contains("dD", text.substr(2, 1)) && contains(second_digits, text.substr(3, 1)) &&
           text.substr(4, 2).find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

bool starts_with_surrogate_pair(std::string_view text) {
    return is_surrogate_escape(text, "89abAB") &&
           is_surrogate_escape(text.substr(escape_length), "cdefCDEF");
}

}  // namespace

std::string mask_yaml(std::string_view text) {
    std::string masked;
    masked.reserve(text.size());
    for (size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '?' && !opens_key(text, at)) {
            masked += question_mask;
        } else if (letter == '\\' && starts_with_surrogate_pair(text.substr(at))) {
            masked.append(pair_mask).append(text.substr(at + 2, 4));
            masked.append(text.substr(at + escape_length + 2, 4)).append(escape_probe);
            at += 2 * escape_length - 1;
        } else if (letter == '\\' && text.substr(at + 1).starts_with('\\')) {
            masked += text.substr(at++, 2);
        } else {
            masked += letter;
        }
    }
    return masked;
}

std::string unmask_scalar(std::string scalar) {
    if (!contains(scalar, mask_start)) {
        return scalar;
    }
    constexpr size_t digit_count = 8;
    std::string plain;
    std::string_view rest = scalar;
    for (size_t at = 0; (at = rest.find(pair_mask)) != std::string_view::npos;) {
        plain += rest.substr(0, at);
        rest.remove_prefix(at + pair_mask.size());
        const std::string digits(rest.substr(0, digit_count));
        const std::string pair = "\\u" + std::string(digits).insert(digits.size() / 2, "\\u");
        if (!starts_with_surrogate_pair(pair)) {
            plain += pair_mask;  // The document's own.
            continue;
        }
        const bool is_verbatim = rest.substr(digit_count).starts_with(escape_probe);
        plain += is_verbatim ? pair : nlohmann::json::parse('"' + pair + '"').get<std::string>();
        rest.remove_prefix(
            std::min(rest.size(), digit_count + (is_verbatim ? escape_probe.size() : 1)));
    }
    return replace_all(plain.append(rest), question_mask, "?");
}

}  // namespace specgate::inline specs
