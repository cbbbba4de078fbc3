// Source code as a plain tree, and selectors that pick nodes out of it. Only this file knows
// tree-sitter.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

struct TSLanguage;
struct TSTree;

namespace specgate::inline assertions::reading {

// Kinds and fields have the names that the grammar gives them. Comments and punctuation are left
// out; operators are kept.
struct Node {
    std::string_view kind;
    std::string_view field;  // Its role in its parent, if that has a name.
    std::string_view text;
    int line = 0;
    int last_line = 0;
    std::vector<Node> children;

    const Node* find(std::string_view wanted_field) const;

    // An empty node where the child is missing, as it may be in code that does not parse.
    const Node& operator[](std::string_view wanted_field) const;
    const Node& at(size_t index) const;

    bool holds(std::string_view wanted_kind) const;  // At any depth.
};

struct Syntax {
    Node root;
    std::vector<Node> comments;
    bool is_valid = false;
    std::vector<Node> errors;  // What the parser skipped or made up, without children.
    std::string_view source;
    std::shared_ptr<TSTree> tree;
};

// The tree points into `source`. What is nested too deeply becomes one node of kind "too_deep".
// With an `earlier` version of the source, only the stretch that differs is parsed anew.
Syntax parse(std::string_view source, const TSLanguage* grammar, const Syntax* earlier = nullptr);

using Nodes = std::vector<const Node*>;

// A selector is a path such as `parameters/*`. Each step is a field, a kind, a position (from the
// end if negative), `*` for every child, `2..` for those from a position on, or `=a` and `~a` for
// those whose text is or holds `a`. Colons join such tests, as in `0:=False`; commas join paths.
Nodes select(const Node& node, std::string_view selector);

// An empty node if the selector picks none.
const Node& select_one(const Node& node, std::string_view selector);

}  // namespace specgate::inline assertions::reading
