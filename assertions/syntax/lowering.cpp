#include "assertions/syntax/lowering.h"

#include <utility>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "assertions/syntax/common_rules.h"
#include "assertions/syntax/literals.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr int deepest_rereading = 8;

std::string_view text_for(std::string_view selector, const Node& node) {
    if (selector.starts_with('=')) {
        return selector.substr(1);
    }
    std::string_view text = selector == "." ? node.text : select_one(node, selector).text;
    if (text.size() > 1 && contains("\"'`", text.substr(0, 1))) {
        text = text.substr(1, text.size() - 2);
    }
    return text;
}

bool is_declared_async(const Node& function) {
    const std::string_view head = function.text.substr(0, function.text.find_first_of("({"));
    return head.starts_with("async") || contains(head, " async ");
}

// What a node holds beside its operands, for the grammars that don't name their operators.
std::string_view operator_in(const Node& node) {
    const char* position = node.text.data();
    for (const Node& child : node.children) {
        const std::string_view gap = trim({position, child.text.data()});
        if (!gap.empty()) {
            return gap;
        }
        position = child.text.data() + child.text.size();
    }
    return trim({position, node.text.data() + node.text.size()});
}

}  // namespace

Grammar::Grammar(const TSLanguage* language, const std::vector<Rule>& rules) : language_(language) {
    for (const std::vector<Rule>* table : {&rules, &common_rules()}) {
        for (const Rule& rule : *table) {
            for (std::string_view kinds = rule.kinds; !kinds.empty();) {
                std::string_view rest = take_part(kinds, ' ');
                const std::string_view kind = take_part(rest, '(');
                choices_[kind].push_back({take_part(rest, ')'), &rule});
            }
        }
    }
}

Lowering::Lowering(const Grammar& grammar, std::string_view source, const Syntax* earlier)
    : grammar_(grammar), syntax_(parse(source, grammar.language_, earlier)) {}

Code Lowering::lower_as(std::string_view kind, const Node& node) const {
    const auto holds = [&](const Grammar::Choice& choice) {
        return choice.condition.empty() || !select(node, choice.condition).empty();
    };
    const auto* choices = find_value(grammar_.choices_, kind);
    const auto* choice = choices == nullptr ? nullptr : find_first(*choices, holds);
    if (choice == nullptr) {
        return lower_without_rule(node);
    }
    const auto& [kinds, result, parts, text] = *choice->rule;
    const Hook* hook = std::get_if<Hook>(&result);
    return hook != nullptr ? (*hook)(node, *this)
                           : apply(node, std::get<Shape>(result), parts, text);
}

Code Lowering::lower(const Node& node, std::string_view selector) const {
    if (selector.starts_with('[') || selector.starts_with('{')) {
        const Shape shape = selector[0] == '[' ? Shape::list : Shape::sequence;
        return make(node, shape, {}, lower_all(node, selector.substr(1, selector.size() - 2)));
    }
    if (selector.starts_with('@')) {
        return lower_as(selector.substr(1), node);
    }
    return selector.starts_with('\'') ? make(node, Shape::name, selector.substr(1))
                                      : lower(select_one(node, selector));
}

Codes Lowering::lower_all(const Node& node, std::string_view selector) const {
    Codes all = transformed(select(node, selector), [&](const Node* one) { return lower(*one); });
    std::erase_if(all, std::mem_fn(&Code::is_nothing));
    return all;
}

Code Lowering::apply(const Node& node, Shape shape, std::string_view parts,
                     std::string_view text) const {
    if (shape == Shape::inner) {
        return lower(node, parts);
    }
    if (parts.empty() && text.empty() && (shape == Shape::text || shape == Shape::operation)) {
        return shape == Shape::text ? lower_string(node) : lower_operator(node);
    }
    Code code = make(node, shape, text_for(text, node));
    while (!parts.empty()) {
        const std::string_view selector = take_part(parts, ' ');
        if (selector.ends_with('+')) {
            append(code.parts, lower_all(node, selector.substr(0, selector.size() - 1)));
        } else {
            code.parts.push_back(lower(node, selector));
        }
    }
    if (shape == Shape::function || shape == Shape::type) {
        code.marks = lower_as("marks", node).parts;
        code.is_async = is_declared_async(node);
    }
    return code;
}

Code Lowering::lower_without_rule(const Node& node) const {
    if (node.children.empty()) {
        return node.kind.empty() ? Code{} : make(node, Shape::name, node.text);
    }
    if (node.children.size() == 1) {
        return lower(node.children[0]);
    }
    return make(node, Shape::operation, node.kind, lower_all(node, "*"));
}

Code Lowering::make(const Node& node, Shape shape, std::string_view text, Codes parts) const {
    const Code place{.line = node.line + line_offset_, .last_line = node.last_line + line_offset_};
    return made_at(place, shape, text, std::move(parts));
}

Code Lowering::make_call(const Node& node, std::string_view callee, Codes arguments) const {
    return call_at(make(node, Shape::nothing), callee, std::move(arguments));
}

Code Lowering::make_declaration(const Node& node, std::string_view name, Code value) const {
    return make_of(node, Shape::declare, make(node, Shape::name, name), std::move(value));
}

Code Lowering::reread(const Node& node, const std::string& text, std::string_view selector,
                      const Grammar* grammar) const {
    if (nesting_ == deepest_rereading) {
        return {};
    }
    Lowering inner(grammar != nullptr ? *grammar : grammar_, text);
    inner.line_offset_ = node.line + line_offset_ - 1;
    inner.nesting_ = nesting_ + 1;
    return inner.syntax_.is_valid ? inner.lower(inner.syntax_.root, selector) : Code{};
}

Code Lowering::lower_string(const Node& node) const {
    if (node.children.empty()) {
        const size_t start = node.text.find_first_of("\"'`") + 1;  // 0 if it has no quotes.
        const size_t end = node.text.size() - (start == 0 ? 0 : 1);
        return make(node, Shape::text, node.text.substr(start, end - start));
    }
    Code text = make(node, Shape::operation, "concat");
    for (const Node& piece : node.children) {
        if (piece.kind == "escape_sequence") {
            text.parts.push_back(make(piece, Shape::text, read_string_content("", piece.text)));
        } else if (is_listed(piece.kind, "interpolation template_substitution")) {
            text.parts.push_back(
                lower(piece, piece.at(0).kind == "interpolation_brace" ? "1" : "0"));
        } else if (has_word(piece.kind, "content fragment character")) {
            text.parts.push_back(make(piece, Shape::text, piece.text));
        }
    }
    return text.parts.size() == 1 && text[0].shape == Shape::text
               ? make(node, Shape::text, text[0].text)
               : text;
}

Code Lowering::lower_operator(const Node& node) const {
    const Node* symbol = node.find("operator");
    Code operation =
        make(node, Shape::operation, symbol != nullptr ? symbol->text : operator_in(node));
    for (const Node& child : node.children) {
        if (&child != symbol && child.kind != "mutable_specifier") {
            operation.parts.push_back(lower(child));
        }
    }
    if (operation.text == "++" || operation.text == "--") {
        operation.shape = Shape::assign;
        operation.text.back() = '=';
        operation.parts.push_back(make(node, Shape::number, "1"));
    }
    return operation;
}

}  // namespace specgate::inline assertions::reading
