#include "loosening/settings/commands/variables.h"

#include <algorithm>
#include <optional>

#include "assertions/model/words.h"
#include "loosening/settings/commands/shell_commands.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

constexpr size_t max_expanded_bytes = 20'000;
constexpr size_t max_reference_bytes = 1000;

size_t length_of_name(std::string_view text) {
    constexpr std::string_view letters =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    return std::min(text.find_first_not_of(letters), text.size());
}

// Of the reference that `text` starts with, up to its closing bracket; 1 if that is missing.
size_t length_of_reference(std::string_view text) {
    if (!text.starts_with("${") && !text.starts_with("$(")) {
        return 1 + length_of_name(text.substr(1));
    }
    const char closer = text[1] == '(' ? ')' : '}';
    int depth = 0;
    for (size_t at = 1; at < std::min(text.size(), max_reference_bytes); ++at) {
        depth += (text[at] == text[1] ? 1 : 0) - (text[at] == closer ? 1 : 0);
        if (depth == 0) {
            return at + 1;
        }
    }
    return 1;
}

std::optional<std::string> value_of_reference(std::string_view text, const Variables& variables) {
    const size_t opener = text.starts_with("${{ env.") ? 8 : text.find_first_not_of("${(");
    text.remove_prefix(std::min(opener, text.size()));
    const auto known = variables.find(std::string(text.substr(0, length_of_name(text))));
    text.remove_prefix(length_of_name(text));
    text.remove_prefix(is_listed(text.substr(0, 3), "[@] [*]") ? 3 : 0);
    text.remove_prefix(text.starts_with(':') ? 1 : 0);
    const bool has_default = text.starts_with('-') || text.starts_with('=');
    if (known == variables.end()) {
        return has_default ? std::optional(expand_known(text.substr(1, text.size() - 2), variables))
                           : std::nullopt;
    }
    // `${A[@]+"${A[@]}"}` is how a script passes an array that may be empty.
    const bool is_plain = text.find_first_not_of(" })") == std::string_view::npos;
    return is_plain || has_default || contains(text, "[@]}") ? std::optional(known->second)
                                                             : std::nullopt;
}

}  // namespace

std::string expand_known(std::string_view text, const Variables& variables) {
    std::string expanded;
    while (contains(text, "$") && expanded.size() < max_expanded_bytes) {
        expanded += text.substr(0, text.find('$'));
        text.remove_prefix(text.find('$'));
        const size_t length = length_of_reference(text);
        const auto value = value_of_reference(text.substr(0, length), variables);
        expanded += value.value_or("$");
        text.remove_prefix(value ? length : 1);
    }
    return expanded.append(text);
}

std::vector<std::string> take_assignments(const std::vector<std::string>& words,
                                          Variables& variables) {
    static const Pattern assignment(R"(^[A-Za-z_]\w*\+?=)");
    std::vector<std::string> rest;
    for (const std::string& word : words) {
        const std::string expanded = expand_known(word, variables);
        if (rest.empty() && assignment.matches(expanded)) {
            const size_t sign = expanded.find('=');
            std::string& held = variables[expanded.substr(0, length_of_name(expanded))];
            held.resize(expanded[sign - 1] == '+' ? held.size() : 0);
            held += expanded.substr(sign + 1);
        } else if (word.starts_with('$') && expanded != word) {
            std::ranges::move(split_arguments(expanded), std::back_inserter(rest));
        } else if (!rest.empty() || !is_listed(word, "export env cross-env -a -r -x")) {
            rest.push_back(expanded);
        }
    }
    return rest;
}

}  // namespace specgate::inline loosening
