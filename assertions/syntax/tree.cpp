#include "assertions/syntax/tree.h"

#include <algorithm>
#include <charconv>
#include <memory>

#include <tree_sitter/api.h>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr int deepest_node = 120;

// On some broken files, tree-sitter's recovery from errors never ends.
constexpr uint64_t patience_microseconds = 3'000'000;
constexpr uint64_t patience_for_each_byte = 30;

const Node missing_node;

class Converter {
public:
    Converter(std::string_view source, TSNode root, Syntax& syntax)
        : source_(source), cursor_(ts_tree_cursor_new(root)), syntax_(syntax) {}
    ~Converter() { ts_tree_cursor_delete(&cursor_); }
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;

    Node convert(int depth) {
        const TSNode raw = ts_tree_cursor_current_node(&cursor_);
        const char* field = ts_tree_cursor_current_field_name(&cursor_);
        const uint32_t start = ts_node_start_byte(raw);
        Node node{.kind = ts_node_type(raw),
                  .field = field == nullptr ? "" : field,
                  .text = source_.substr(start, ts_node_end_byte(raw) - start),
                  .line = static_cast<int>(ts_node_start_point(raw).row) + 1,
                  .last_line = static_cast<int>(ts_node_end_point(raw).row) + 1};
        if (depth == deepest_node) {
            node.kind = "too_deep";
        } else if (ts_tree_cursor_goto_first_child(&cursor_)) {
            convert_children(node, depth + 1);
            ts_tree_cursor_goto_parent(&cursor_);
        }
        // The innermost error comes first, and is the closest to the fault.
        if (syntax_.error_line == 0 && ts_node_has_error(raw)) {
            syntax_.error_line = node.line;
        }
        if (node.kind == "ERROR" || (ts_node_is_missing(raw) && node.kind != ";")) {
            syntax_.errors.push_back({node.kind, {}, node.text, node.line, node.last_line});
        }
        return node;
    }

private:
    void convert_children(Node& parent, int depth) {
        do {
            const bool is_named = ts_node_is_named(ts_tree_cursor_current_node(&cursor_));
            Node child = convert(depth);
            const bool is_kept =
                is_named || child.field.starts_with("operator") || parent.kind == "slice";
            if (child.kind.ends_with("comment")) {
                syntax_.comments.push_back(std::move(child));
            } else if (is_kept && child.kind != "line_continuation") {
                parent.children.push_back(std::move(child));
            }
        } while (ts_tree_cursor_goto_next_sibling(&cursor_));
    }

    std::string_view source_;
    TSTreeCursor cursor_;
    Syntax& syntax_;
};

bool fits_step(const Node& parent, const Node& child, std::string_view step) {
    const std::string_view test = take_part(step, ':');
    bool fits = test == "*" || test == child.field || test == child.kind ||
                (test.starts_with('=') && test.substr(1) == child.text);
    if (long position = 0;
        std::from_chars(test.data(), test.data() + test.size(), position).ec == std::errc()) {
        const long first = position < 0 ? position + std::ssize(parent.children) : position;
        const long index = &child - parent.children.data();
        fits = index == first || (index > first && test.ends_with(".."));
    }
    return fits && (step.empty() || fits_step(parent, child, step));
}

void follow_path(const Node& node, std::string_view path, Nodes& picked) {
    if (path.empty()) {
        picked.push_back(&node);
        return;
    }
    const std::string_view step = take_part(path, '/');
    for (const Node& child : node.children) {
        if (fits_step(node, child, step)) {
            follow_path(child, path, picked);
        }
    }
}

}  // namespace

const Node* Node::find(std::string_view wanted_field) const {
    return find_first(children, [&](const Node& child) { return child.field == wanted_field; });
}

const Node& Node::operator[](std::string_view wanted_field) const {
    const Node* found = find(wanted_field);
    return found == nullptr ? missing_node : *found;
}

const Node& Node::at(size_t index) const {
    return index < children.size() ? children[index] : missing_node;
}

bool Node::holds(std::string_view wanted_kind) const {
    return std::ranges::any_of(children, [&](const Node& child) {
        return child.kind == wanted_kind || child.holds(wanted_kind);
    });
}

Syntax parse(std::string_view source, const TSLanguage* grammar) {
    const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(),
                                                                        ts_parser_delete);
    ts_parser_set_language(parser.get(), grammar);
    ts_parser_set_timeout_micros(parser.get(),
                                 patience_microseconds + patience_for_each_byte * source.size());
    const auto length = static_cast<uint32_t>(source.size());
    const std::unique_ptr<TSTree, decltype(&ts_tree_delete)> tree(
        ts_parser_parse_string(parser.get(), nullptr, source.data(), length), ts_tree_delete);
    if (!tree) {
        return {.error_line = 1};
    }
    Syntax syntax;
    syntax.root = Converter(source, ts_tree_root_node(tree.get()), syntax).convert(0);
    return syntax;
}

Nodes select(const Node& node, std::string_view selector) {
    Nodes picked;
    while (!selector.empty()) {
        follow_path(node, take_part(selector, ','), picked);
    }
    return picked;
}

const Node& select_one(const Node& node, std::string_view selector) {
    const Nodes picked = select(node, selector);
    return picked.empty() ? missing_node : *picked[0];
}

}  // namespace specgate::inline assertions::reading
