// Reads TOML through toml++.
#include <algorithm>
#include <sstream>

#include <toml++/toml.h>

#include "loosening/settings/formats/entry.h"
#include "specs/schemas/pattern.h"
#include "support/error.h"

namespace specgate::inline loosening {
namespace {

ConfigEntry toml_scalar(const toml::node& node, const std::string& key) {
    std::ostringstream text;
    if (const auto* string = node.as_string()) {
        text << string->get();
    } else {
        text << toml::node_view(node);
    }
    // A string of several lines may start on the line below its quotes.
    const auto first = static_cast<int>(node.source().begin.line);
    const auto breaks = static_cast<int>(std::ranges::count(text.view(), '\n'));
    const int last = static_cast<int>(node.source().end.line);
    return {key, text.str(), std::clamp(last - breaks, first, first + 1)};
}

void add_toml_entries(const toml::node& node, const std::string& key, ConfigEntries& entries) {
    if (const toml::table* table = node.as_table()) {
        for (const auto& [name, member] : *table) {
            add_toml_entries(member, key_within(key, std::string(name.str())), entries);
        }
    } else if (const toml::array* list = node.as_array()) {
        for (const toml::node& item : *list) {
            add_toml_entries(item, key, entries);
        }
    } else {
        entries.push_back(toml_scalar(node, key));
    }
}

}  // namespace

ConfigEntries toml_entries(const std::string& path, const std::string& text) {
    // toml++ limits nested values but not dotted keys, and would overflow the stack.
    static const Pattern endless_key(R"((?:(?:\b[\w-]++|"[^"\n]*+"|'[^'\n]*+')\s*+\.\s*+){64})");
    if (endless_key.matches(text)) {
        throw Error({path}, "a key has too many parts");
    }
    ConfigEntries entries;
    try {
        add_toml_entries(toml::parse(text), "", entries);
    } catch (const toml::parse_error& error) {
        throw Error({path, static_cast<int>(error.source().begin.line)},
                    "invalid TOML: " + std::string(error.description()));
    }
    std::ranges::stable_sort(entries, {}, &ConfigEntry::line);
    return entries;
}

}  // namespace specgate::inline loosening
