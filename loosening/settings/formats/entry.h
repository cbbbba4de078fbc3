// A configuration file of any syntax, as a flat list of keys and values.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assertions/syntax/tree.h"
#include "specs/documents/document.h"

namespace specgate::inline loosening {

// Each item of a list is an entry of its own.
struct ConfigEntry {
    std::string key;  // With all that it stands in: "tool.coverage.report.fail_under".
    std::string value;
    int line = 0;
    std::string owner;    // The one test, task or execution that it is about, if there is one.
    bool is_gap = false;  // The value is lines that could not be parsed.
};

using ConfigEntries = std::vector<ConfigEntry>;

struct NumberedLine {
    std::string text;
    int number = 0;  // From 1.
};

// JSON and YAML. This and the next two throw an Error for malformed text.
ConfigEntries data_entries(const std::string& path, const std::string& text);
ConfigEntries toml_entries(const std::string& path, const std::string& text);
ConfigEntries xml_entries(const std::string& path, const std::string& text);

// Also Java's properties. A value keeps its continuation lines.
ConfigEntries ini_entries(const std::string& path, const std::string& text);

// The assignments and calls of JavaScript, TypeScript, Kotlin and Ruby, and those of Groovy.
ConfigEntries code_entries(const std::string& path, const std::string& text);
ConfigEntries groovy_entries(const std::string& path, const std::string& text);

// A command's arguments under its name, and its properties under "COMMAND.PROPERTY".
ConfigEntries cmake_entries(const std::string& path, const std::string& text);

// The lines that a parser could not read: one entry with `is_gap` for each error in `syntax`.
ConfigEntries gaps_in(const reading::Syntax& syntax, std::string_view source);

// The members of an object, or the items of a list under empty keys. Any other node has none.
std::vector<std::pair<std::string, Node>> children_of(Node node);

// All keys and values below a node of JSON or YAML, with spaces between them.
std::string flat_text_of(Node node);

// "outer.inner", or the one that is not empty.
inline std::string key_within(const std::string& outer, const std::string& inner) {
    return outer.empty() || inner.empty() ? outer + inner : outer + "." + inner;
}

}  // namespace specgate::inline loosening
