#include "loosening/settings/formats/code_values.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "support/lists.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

std::optional<double> number_in(const ConfigEntry& entry) {
    char* end = nullptr;
    const double number = std::strtod(entry.value.c_str(), &end);
    return entry.value.empty() || *end != '\0' ? std::nullopt : std::optional(number);
}

std::string first_name_of(const ConfigEntry& entry) {
    return entry.key.substr(0, entry.key.find('.'));
}

}  // namespace

ConfigEntries gaps_in(const reading::Syntax& syntax, std::string_view source) {
    if (syntax.root.kind.empty() || syntax.root.holds("too_deep")) {
        return {{.value = std::string(source), .line = 1, .is_gap = true}};  // The parser gave up.
    }
    ConfigEntries gaps;
    const auto lines = syntax.errors.empty() ? std::vector<std::string>() : split(source, '\n');
    for (const reading::Node& error : syntax.errors) {
        const int end = std::min(error.last_line, static_cast<int>(lines.size()));
        const int start = std::min(error.line - 1, end);
        const std::string text = join({lines.begin() + start, lines.begin() + end}, "\n");
        gaps.push_back({.value = text, .line = error.line, .is_gap = true});
    }
    return gaps;
}

std::string path_of(const Code& code) {
    if (code.shape == Shape::call || code.shape == Shape::item) {
        const bool is_named = code[1].shape == Shape::text || code[1].shape == Shape::name;
        const Code& last = code[code.parts.size() - 1];
        const bool has_type = last.shape == Shape::keyword && last.text == "type";
        return key_within(key_within(path_of(code[0]), is_named ? code[1].text : ""),
                          has_type ? last[0].text : "");
    }
    if (code.shape == Shape::member) {
        return key_within(path_of(code[0]), code.text);
    }
    return code.shape == Shape::name || code.shape == Shape::text ? code.text : "";
}

ConfigEntries owned_by(const std::string& task, const Code& call, ConfigEntries value) {
    const std::string path = path_of(call[0]);
    const bool is_new_task = has_word(path, "tasks") && has_word(path, "register create");
    if (is_new_task || path == "register" || has_word(path, "registering creating")) {
        std::ranges::for_each(value, [&](ConfigEntry& entry) { entry.owner = task; });
    }
    return value;
}

ConfigEntries nested_in(const std::string& key, ConfigEntries value) {
    for (ConfigEntry& entry : value) {
        entry.key = key_within(key, entry.key);
    }
    return value;
}

ConfigEntries member_named(const std::string& key, const ConfigEntries& value) {
    ConfigEntries member;
    for (const ConfigEntry& entry : value) {
        if (entry.key == key || entry.key.starts_with(key + ".")) {
            member.emplace_back(entry).key.erase(0, key.size() + 1);
        }
    }
    return member;
}

ConfigEntries any_member_of(ConfigEntries value) {
    for (ConfigEntry& entry : value) {
        entry.key.erase(0, first_name_of(entry).size() + 1);
    }
    return either_of(value, {});
}

ConfigEntries both_of(ConfigEntries first, const ConfigEntries& second) {
    append(first, second);
    return first;
}

ConfigEntries overridden_by(ConfigEntries first, const ConfigEntries& second) {
    std::set<std::string> names;
    std::ranges::transform(second, std::inserter(names, names.end()), first_name_of);
    std::erase_if(first,
                  [&](const ConfigEntry& old) { return names.contains(first_name_of(old)); });
    return both_of(std::move(first), second);
}

ConfigEntries either_of(const ConfigEntries& first, const ConfigEntries& second) {
    ConfigEntries all = both_of(first, second);
    std::map<std::string, std::optional<double>> largest;
    for (const ConfigEntry& entry : all) {
        largest[entry.key] = std::max(largest[entry.key], number_in(entry));
    }
    std::set<std::pair<std::string, std::string>> seen;
    std::erase_if(all, [&](const ConfigEntry& entry) {
        return number_in(entry) != largest[entry.key] ||
               !seen.emplace(entry.key, entry.value).second;
    });
    return all;
}

ConfigEntries combined_by(std::string_view symbol, const ConfigEntries& left,
                          const ConfigEntries& right) {
    if (is_listed(symbol, "&& and")) {
        return right;
    }
    if (!is_listed(symbol, "* / + - **") || left.size() != 1 || right.size() != 1 ||
        !number_in(left[0]) || !number_in(right[0])) {
        return either_of(left, right);
    }
    const double result =
        fold(symbol, {make_number(*number_in(left[0])), make_number(*number_in(right[0]))})->number;
    return {{"", fmt::format("{}", result), std::max(left[0].line, right[0].line)}};
}

}  // namespace specgate::inline loosening
