#include "assertions/syntax/literals.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "assertions/model/folding.h"
#include "assertions/syntax/call.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline assertions::reading {
namespace {

const std::map<char, std::string_view> simple_escapes = {
    {'n', "\n"}, {'t', "\t"}, {'r', "\r"}, {'\\', "\\"}, {'\'', "'"},
    {'"', "\""}, {'\n', ""},  {'`', "`"},  {'$', "$"},
};

const std::map<char, size_t> hex_escape_lengths = {{'x', 2}, {'u', 4}, {'U', 8}};

// Appends what the escape after a backslash stands for, and returns its length.
size_t append_escape(std::string& text, std::string_view escape) {
    if (const auto simple = simple_escapes.find(escape[0]); simple != simple_escapes.end()) {
        text += simple->second;
        return 1;
    }
    const auto hex = hex_escape_lengths.find(escape[0]);
    if (hex == hex_escape_lengths.end()) {
        text += '\\';
        return 0;
    }
    const std::string digits(escape.substr(1, hex->second));
    append_utf8(text, std::min(std::strtoul(digits.c_str(), nullptr, 16), 0x10FFFFUL));
    return 1 + digits.size();
}

Term value_for_field(const std::string& name, size_t position, const Terms& values) {
    if (Term named = call_with(nullptr, values).keyword(name)) {
        return named;
    }
    const size_t index = name.empty() ? position : std::strtoul(name.c_str(), nullptr, 10);
    return index < values.size() ? values[index] : make_name(name);
}

Term fill_fields(std::string_view pattern, const Terms& values, char opening,
                 std::string_view closings) {
    Terms pieces;
    for (size_t position = 0;; ++position) {
        const size_t start = pattern.find(opening);
        const size_t end = pattern.find_first_of(closings, start);
        if (end == std::string_view::npos) {
            break;
        }
        const std::string_view field = opening == '{' ? pattern.substr(start + 1) : "";
        const std::string name(field.substr(0, field.find_first_of("}:!")));
        pieces.push_back(make_text(pattern.substr(0, start)));
        pieces.push_back(value_for_field(name, position, values));
        pattern.remove_prefix(end + 1);
    }
    pieces.push_back(make_text(pattern));
    return fold(op::concat, pieces);
}

}  // namespace

double read_number(std::string_view literal) {
    const std::string digits = replace_all(replace_all(lowercase(literal), "_", ""), "'", "");
    if (digits.starts_with("0o") || digits.starts_with("0b")) {
        const int base = digits[1] == 'o' ? 8 : 2;
        return static_cast<double>(std::strtoull(digits.c_str() + 2, nullptr, base));
    }
    return std::strtod(digits.c_str(), nullptr);
}

std::string read_string_content(std::string_view opening, std::string_view content) {
    const std::string prefix = lowercase(opening);
    std::string text;
    for (size_t index = 0; index < content.size(); ++index) {
        if (content[index] == '\\' && index + 1 < content.size() && !contains(prefix, "r")) {
            index += append_escape(text, content.substr(index + 1));
        } else {
            text += content[index];
        }
    }
    return contains(prefix, "f") ? replace_all(replace_all(text, "{{", "{"), "}}", "}") : text;
}

Term format_with_percent(std::string_view pattern, const Terms& values) {
    return fill_fields(pattern, values, '%', "sdrifxvq");
}

Term format_with_braces(std::string_view pattern, const Terms& values) {
    return fill_fields(pattern, values, '{', "}");
}

}  // namespace specgate::inline assertions::reading
