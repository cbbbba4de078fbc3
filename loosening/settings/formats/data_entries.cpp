// Reads the configs that are plain keys and values: TOML, INI, JSON and YAML.
#include <algorithm>
#include <sstream>

#include <toml++/toml.h>

#include "assertions/model/lists.h"
#include "loosening/settings/formats/entry.h"
#include "specs/schemas/pattern.h"
#include "support/error.h"
#include "support/text.h"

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

void flatten(Node node, const std::string& key, ConfigEntries& entries) {
    for (const auto& [name, child] : children_of(node)) {
        flatten(child, key_within(key, name), entries);
    }
    if (!node.is_object() && !node.is_list()) {
        entries.push_back({key, node.text(), node.position().line});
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

ConfigEntries ini_entries(const std::string& /*path*/, const std::string& text) {
    ConfigEntries entries;
    std::string section;
    size_t key_indent = std::string::npos;
    int number = 0;
    // To Python, a no-break space is a space.
    for (const std::string& line : split(replace_all(text, "\u00a0", " "), '\n')) {
        ++number;
        const std::string content(trim(line.substr(0, line.find(" #"))));
        const size_t indent = line.find_first_not_of(" \t");
        if (content.empty() || content[0] == '#' || content[0] == ';') {
            continue;
        }
        if (key_indent != std::string::npos && indent > key_indent) {
            entries.back().value += "\n" + content;
        } else if (content[0] == '[') {
            section = content.substr(1, content.find(']') - 1);
            key_indent = std::string::npos;
        } else if (const size_t sign = content.find_first_of("=:"); sign != std::string::npos) {
            const std::string name(trim(content.substr(0, sign)));
            entries.push_back({key_within(section, name),
                               std::string(trim(content.substr(sign + 1))), number,
                               section.starts_with("testenv:") ? section : ""});
            key_indent = indent;
        }
    }
    return entries;
}

ConfigEntries data_entries(const std::string& path, const std::string& text) {
    ConfigEntries entries;
    flatten(Document(path, text).root(), "", entries);
    return entries;
}

std::vector<std::pair<std::string, Node>> children_of(Node node) {
    if (node.is_list()) {
        return transformed(node.items(), [](Node item) { return std::pair(std::string(), item); });
    }
    return (node.is_object() ? node : Node()).members();
}

std::string flat_text_of(Node node) {
    std::vector<std::string> parts;
    for (const auto& [key, child] : children_of(node)) {
        parts.push_back((node.is_object() ? key + " " : "") + flat_text_of(child));
    }
    return node.is_object() || node.is_list() ? join(parts, " ") : node.text();
}

}  // namespace specgate::inline loosening
