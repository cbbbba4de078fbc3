#include "runner/secrets/embedded.h"

#include <algorithm>
#include <cctype>

#include "support/secret_names.h"

namespace specgate::inline runner {
namespace {

constexpr size_t none = std::string_view::npos;

// A shorter user without a password is a name, as in ssh://git@host.
constexpr size_t min_token_as_user = 16;

bool is_in_name(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
}

std::string_view name_before(std::string_view text, size_t end) {
    size_t start = end;
    while (start > 0 && is_in_name(text[start - 1])) {
        --start;
    }
    return text.substr(start, end - start);
}

// It ends with its quotes, or else at one of `separators`.
TextSpan value_at(std::string_view text, size_t start, std::string_view separators) {
    const std::string_view opening = text.substr(start, 1);
    if (opening == "\"" || opening == "'") {
        return {start + 1, std::min(text.find(opening, start + 1), text.size())};
    }
    return {start, std::min(text.find_first_of(separators, start), text.size())};
}

}  // namespace

std::vector<TextSpan> find_url_credentials(std::string_view text) {
    std::vector<TextSpan> spans;
    for (size_t start = 0; (start = text.find("://", start)) != none;) {
        start += 3;
        const std::string_view authority =
            text.substr(start, text.find_first_of("/ \t\r\n\"<>", start) - start);
        const size_t at = authority.rfind('@');
        const size_t colon = authority.find(':');
        if (at != none && colon + 1 < at && colon != none) {
            spans.push_back({start + colon + 1, start + at});
        } else if (at != none && at >= min_token_as_user) {
            spans.push_back({start, start + std::min(at, colon)});
        }
    }
    return spans;
}

std::vector<TextSpan> find_named_credentials(std::string_view text) {
    std::vector<TextSpan> spans;
    for (size_t sign = 1; (sign = text.find_first_of("=:", sign)) != none; ++sign) {
        const bool is_json = text[sign] == ':' && text[sign - 1] == '"';
        if (is_json && is_secret_name(name_before(text, sign - 1))) {
            const size_t start = std::min(text.find_first_not_of(' ', sign + 1), text.size());
            spans.push_back(value_at(text, start, ",} \n"));
        } else if (text[sign] == '=' && is_secret_name(name_before(text, sign))) {
            spans.push_back(value_at(text, sign + 1, ";\n"));
            spans.push_back(value_at(text, sign + 1, ";\n&, "));
        }
    }
    return spans;
}

std::vector<TextSpan> find_connection_passwords(std::string_view text) {
    std::vector<TextSpan> spans;
    for (size_t sign = 0; (sign = text.find('=', sign)) != none; ++sign) {
        const std::string_view name = name_before(text, sign);
        const bool is_listed = text.substr(0, sign - name.size()).ends_with(';');
        if (is_listed && is_secret_name(name)) {
            spans.push_back(value_at(text, sign + 1, "; \r\n\"'"));
        }
    }
    return spans;
}

}  // namespace specgate::inline runner
