// How strings and operators are lowered, which is much the same in every grammar.
#include "assertions/model/words.h"
#include "assertions/syntax/literals.h"
#include "assertions/syntax/lowering.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

std::string_view between_quotes(std::string_view literal) {
    const size_t first = literal.find_first_of("\"'`");
    if (first == std::string_view::npos) {
        return literal;
    }
    return literal.substr(first + 1, literal.size() - first - 2);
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

Code Lowering::lower_string(const Node& node) const {
    if (node.children.empty()) {
        return make(node, Shape::text, between_quotes(node.text));
    }
    Code text = make(node, Shape::operation, "concat");
    for (const Node& piece : node.children) {
        if (piece.kind == "escape_sequence") {
            text.parts.push_back(make(piece, Shape::text, read_string_content("", piece.text)));
        } else if (is_listed(piece.kind, "interpolation template_substitution")) {
            text.parts.push_back(
                lower(piece, piece.at(0).kind == "interpolation_brace" ? "1" : "0"));
        } else if (has_word(piece.kind, {"content", "fragment", "character"})) {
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
