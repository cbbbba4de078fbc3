// Turns a language's own syntax tree into Code, by a table of rules.
#pragma once

#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

#include "assertions/syntax/code.h"
#include "assertions/syntax/tree.h"

namespace specgate::inline assertions::reading {

class Lowering;

// For the nodes that no shape and selectors can express.
using Hook = Code (*)(const Node& node, const Lowering& lowering);

// A kind may end in a selector in brackets; the rule then holds only where that picks something.
// Of a kind's rules, the first that holds is taken.
//
// `parts` holds one selector for each part, with spaces between them. `[a]` gathers all that `a`
// picks into a list and `{a}` into a sequence, while `a+` makes each a part of its own. `'a` is the
// name `a` itself, and `@a` is what the rule for the made-up kind `a` makes of the same node.
// `text` is a selector too, or the text itself after `=`, or `.` for the node's own.
// An operation without a text takes its operator, and a text without parts is a string literal.
struct Rule {
    std::string_view kinds;  // With spaces between them.
    std::variant<Shape, Hook> result;
    std::string_view parts;
    std::string_view text;
};

// Moves its arguments, where an initializer list would copy whole trees.
template <typename... Parts>
Codes codes(Parts... parts) {
    Codes all;
    (all.push_back(std::move(parts)), ...);
    return all;
}

// A kind without a rule stands for its only child, or is a name if it has none.
// The rule for the made-up kind "marks" gives the annotations of a function or type as its parts.
class Grammar {
public:
    Grammar(const TSLanguage* language, const std::vector<Rule>& rules);

private:
    friend class Lowering;

    struct Choice {
        std::string_view condition;
        const Rule* rule = nullptr;
    };

    const TSLanguage* language_;
    std::unordered_map<std::string_view, std::vector<Choice>> choices_;  // By kind.
};

// For a language with one grammar, which is built when it is first needed.
template <const TSLanguage* (*language)(), const std::vector<Rule>& rules>
const Grammar& grammar_of(std::string_view /*path*/) {
    static const Grammar grammar(language(), rules);
    return grammar;
}

class Lowering {
public:
    // For `earlier`, see parse().
    Lowering(const Grammar& grammar, std::string_view source, const Syntax* earlier = nullptr);

    const Syntax& syntax() const { return syntax_; }

    Code lower(const Node& node) const { return lower_as(node.kind, node); }
    Code lower(const Node& node, std::string_view selector) const;
    Codes lower_all(const Node& node, std::string_view selector) const;
    // Lowers a node as a rule with these fields would.
    Code apply(const Node& node, Shape shape, std::string_view parts = {},
               std::string_view text = {}) const;

    // Code that stands where `node` does.
    Code make(const Node& node, Shape shape, std::string_view text = {}, Codes parts = {}) const;
    Code make_call(const Node& node, std::string_view callee, Codes arguments) const;
    Code make_declaration(const Node& node, std::string_view name, Code value) const;
    Code make_of(const Node& node, Shape shape, auto... parts) const {
        return make(node, shape, {}, codes(std::move(parts)...));
    }

    // Reads text that the grammar left unread, such as a macro's arguments, and lowers the node
    // that `selector` picks in it. Nothing if it does not parse.
    Code reread(const Node& node, const std::string& text, std::string_view selector,
                const Grammar* grammar = nullptr) const;

private:
    Code lower_as(std::string_view kind, const Node& node) const;
    Code lower_without_rule(const Node& node) const;
    Code lower_string(const Node& node) const;
    Code lower_operator(const Node& node) const;

    const Grammar& grammar_;
    Syntax syntax_;
    int line_offset_ = 0;
    int nesting_ = 0;
};

}  // namespace specgate::inline assertions::reading
