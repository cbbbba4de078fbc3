// Reads a snapshot, or a file of expected data, into values that can be compared.
#include "loosening/snapshots/expected_data.h"

#include <algorithm>

#include "loosening/settings/commands/job_settings.h"
#include "loosening/settings/formats/entry.h"
#include "specs/schemas/pattern.h"
#include "support/digest.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline loosening {
namespace {

// The rows are the file's list, or that of its only key.
std::vector<DataLine> rows_in(Node root) {
    const bool wraps_list = root.is_object() && root.members().size() == 1;
    const Node list = wraps_list ? root.members()[0].second : root;
    std::vector<DataLine> rows;
    for (const Node& row : list.is_list() ? list.items() : Node().items()) {
        rows.push_back({flat_text_of(row), row.position().line});
    }
    return rows;
}

void add_node(Node node, const std::string& key, ExpectedValue& value) {
    const bool is_scalar = !node.is_object() && !node.is_list();
    const DataLine line{key + ": " + (is_scalar ? node.text() : "…"), node.position().line};
    if (is_scalar) {
        value.parts.push_back(line);
    }
    if (!key.empty()) {
        value.keys.emplace(key, line);
    }
    for (const auto& [name, member] : node.is_object() ? node.members() : Node().members()) {
        add_node(member, key_within(key, name), value);
    }
    for (const Node& item : node.is_list() ? node.items() : Node().items()) {
        add_node(item, key, value);
    }
}

ExpectedValue read_structured(const std::string& path, const std::string& text) {
    const Document document(path, text);
    ExpectedValue value{.rows = rows_in(document.root())};
    add_node(document.root(), "", value);
    return value;
}

// The name of the value that starts here, in the files of Jest, Vitest and syrupy.
std::string title_in(const std::string& line) {
    constexpr std::string_view jest = "exports[`";
    constexpr std::string_view syrupy = "# name: ";
    if (line.starts_with(jest)) {
        return line.substr(jest.size(), line.find("`] =") - jest.size());
    }
    return line.starts_with(syrupy) ? line.substr(syrupy.size()) : "";
}

void add_line(std::string text, int number, ExpectedValue& value) {
    // Versions of Jest differ in whether they write these.
    for (const char* noise : {"Object ", "Array ", "\\"}) {
        text = replace_all(std::move(text), noise, "");
    }
    static const Pattern keyed(R"(^(["'][^"']+["']\s*:|[A-Za-z_][\w-]*(=|: .*,$|: [\[{(])))");
    static const Pattern remark(
        R"(^(// (Jest|Vitest)|# serializer|(source|expression|assertion_line|snapshot_kind): ))");
    const DataLine line{std::string(trim(text)), number};
    if (line.text.empty() || remark.matches(line.text)) {
        return;
    }
    value.parts.push_back(line);
    if (keyed.matches(line.text)) {
        const size_t start = line.text.find_first_not_of("\"'");
        value.keys.emplace(line.text.substr(start, line.text.find_first_of("\"':=", start) - start),
                           line);
    }
}

ExpectedData read_lines(const std::string& path, const std::string& text) {
    ExpectedData data;
    std::string title;
    int number = 0;
    for (const std::string& line : split(text, '\n')) {
        ++number;
        if (std::string next = title_in(line); !next.empty()) {
            title = std::move(next);
            data[title].line = number;
            add_line(line.substr(std::min(line.find("`] ="), line.size())), number, data[title]);
        } else {
            add_line(line, number, data[title]);
        }
    }
    if (path.ends_with(".csv") || path.ends_with(".tsv") || path.ends_with(".jsonl")) {
        data[""].rows = data[""].parts;
    }
    std::erase_if(data,
                  [&](const auto& entry) { return entry.second.parts.empty() && data.size() > 1; });
    return data;
}

}  // namespace

ExpectedData read_expected_data(const std::string& path, const std::string& bytes) {
    const std::string text = decode_text(bytes);
    if (contains(text, std::string(1, '\0')) || find_invalid_utf8(text) != std::string::npos) {
        return {{"", {.parts = {{"binary data " + Digest().add(bytes).text(), 1}}}}};
    }
    try {
        if (trim(text).find_first_of("{[") == 0 || path.ends_with(".yaml") ||
            path.ends_with(".yml")) {
            return {{"", read_structured(path, text)}};
        }
    } catch (const Error&) {
        // It only looked like data.
    }
    return read_lines(path, text);
}

}  // namespace specgate::inline loosening
