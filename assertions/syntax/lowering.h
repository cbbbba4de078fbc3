// Turns a language's own syntax tree into Code, by a table of rules.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "assertions/syntax/code.h"
#include "assertions/syntax/tree.h"

namespace specgate::inline assertions::reading {

// `parts` holds one selector for each part, with spaces between them. `[a]` gathers all that `a`
// picks into a list and `{a}` into a sequence, while `a+` makes each a part of its own.
// `text` is a selector too, or the text itself after `=`, or `.` for the node's own.
// An operation without a text takes its operator, and a text without parts is a string literal.
struct Rule {
    std::string_view kinds;  // With spaces between them.
    Shape shape = Shape::nothing;
    std::string_view parts;
    std::string_view text;
};

class Lowering;

// For the nodes that no rule can express.
using Hook = Code (*)(const Node& node, const Lowering& lowering);

// A kind without a rule or hook stands for its only child, or is a name if it has none.
class Grammar {
public:
    Grammar(const TSLanguage* language, const std::vector<Rule>& rules,
            std::map<std::string_view, Hook> hooks, std::string_view marks = {});

private:
    friend class Lowering;

    const TSLanguage* language_;
    std::map<std::string, Rule, std::less<>> rules_;
    std::map<std::string_view, Hook> hooks_;
    std::string_view marks_;  // Selects the annotations of a definition.
};

class Lowering {
public:
    // `source` begins on that line of its file.
    Lowering(const Grammar& grammar, std::string_view source, int first_line = 1);

    const Syntax& syntax() const { return syntax_; }

    Code lower(const Node& node) const;
    Code lower(const Node& node, std::string_view selector) const;
    Codes lower_all(const Node& node, std::string_view selector) const;
    Code apply(const Rule& rule, const Node& node) const;

    // Code that stands where `node` does.
    Code make(const Node& node, Shape shape, std::string_view text = {}, Codes parts = {}) const;
    Code make_call(const Node& node, std::string_view callee, Codes arguments) const;

    // Reads text that the grammar left unread, such as a macro's arguments, and lowers the node
    // that `selector` picks in it. Nothing if it does not parse.
    Code reread(const Node& node, const std::string& text, std::string_view selector,
                const Grammar* grammar = nullptr) const;

private:
    Code lower_without_rule(const Node& node) const;
    Code lower_string(const Node& node) const;
    Code lower_operator(const Node& node) const;

    const Grammar& grammar_;
    Syntax syntax_;
    int line_offset_;
    int nesting_ = 0;
};

// Moves its arguments, where an initializer list would copy whole trees.
template <typename... Parts>
Codes codes(Parts... parts) {
    Codes all;
    (all.push_back(std::move(parts)), ...);
    return all;
}

}  // namespace specgate::inline assertions::reading
