// Go.
#include <cctype>
#include <utility>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/host.h"
#include "assertions/frameworks/matchers.h"
#include "assertions/interpreter/layout.h"
#include "assertions/languages/languages.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "assertions/syntax/lowering.h"
#include "support/text.h"

extern "C" const TSLanguage* tree_sitter_go();

namespace specgate::inline assertions::reading::go {
namespace {

// The meaning of a composite literal depends on a type that it often leaves out.
const Node* find_type(const Node& node, std::string_view name, int depth) {
    for (const Node& child : node.children) {
        if (child.kind == "type_spec" && child["name"].text == name) {
            return &child["type"];
        }
        if (const Node* found = depth == 0 ? nullptr : find_type(child, name, depth - 1)) {
            return found;
        }
    }
    return nullptr;
}

// Looks among the file's types and those at the top of its functions.
const Node& definition_of(const Node& type, const Lowering& lowering) {
    if (type.kind == "pointer_type") {
        return definition_of(type.at(0), lowering);
    }
    const bool may_be_own =
        type.kind == "type_identifier" && !is_listed(type.text, "string int byte any");
    const Node* definition = may_be_own ? find_type(lowering.syntax().root, type.text, 3) : nullptr;
    return definition != nullptr ? *definition : type;
}

Code zero_of(const Node& type, const Node& row, const Lowering& lowering) {
    if (type.text == "string") {
        return lowering.make(row, Shape::text);
    }
    if (is_listed(type.text, "int int32 int64 uint uint32 uint64 float64 time.Duration")) {
        return lowering.make(row, Shape::number, "0");
    }
    return lowering.make(row, Shape::name, type.text == "bool" ? "false" : "nil");
}

Code lower_literal(const Node& literal, const Node& type, const Lowering& lowering);

Code lower_element(const Node& element, const Node& type, const Lowering& lowering) {
    const Node& value = element.at(0);
    return value.kind == "literal_value" ? lower_literal(value, type, lowering)
                                         : lowering.lower(value);
}

const Node& value_for(const Node& row, std::string_view field, size_t position) {
    if (row.at(0).kind != "keyed_element") {
        return row.at(position);
    }
    const Node* entry =
        find_first(row.children, [&](const Node& one) { return one["key"].text == field; });
    return entry == nullptr ? row["none"] : (*entry)["value"];
}

Code lower_row(const Node& row, const Node& type, const Lowering& lowering) {
    Code fields = lowering.make(row, Shape::map);
    for (const Node* declaration : select(type, "field_declaration_list/*")) {
        const Node& field_type = (*declaration)["type"];
        for (const Node* name : select(*declaration, "name")) {
            const Node& value = value_for(row, name->text, fields.parts.size());
            Code code = value.kind.empty() ? zero_of(field_type, row, lowering)
                                           : lower_element(value, field_type, lowering);
            fields.parts.push_back(
                lowering.make(row, Shape::keyword, name->text, codes(std::move(code))));
        }
    }
    return fields;
}

Code lower_literal(const Node& literal, const Node& type, const Lowering& lowering) {
    if (type.kind == "struct_type") {
        return lower_row(literal, type, lowering);
    }
    const Node& inner = definition_of(select_one(type, "element,value"), lowering);
    const bool is_keyed = type.kind == "map_type" || literal.at(0).kind == "keyed_element";
    Code collection = lowering.make(literal, is_keyed ? Shape::map : Shape::list);
    for (const Node& element : literal.children) {
        if (element.kind != "keyed_element") {
            collection.parts.push_back(lower_element(element, inner, lowering));
            continue;
        }
        Code value = lower_element(element["value"], inner, lowering);
        const Node& key = element["key"];
        collection.parts.push_back(
            type.kind == "map_type"
                ? lowering.make_of(element, Shape::list, lowering.lower(key), std::move(value))
                : lowering.make(element, Shape::keyword, key.text, codes(std::move(value))));
    }
    return collection;
}

// A table's row becomes a map with every field of its struct, whether it names them or not.
Code lower_go_literal(const Node& node, const Lowering& lowering) {
    const Node& type = node["type"];
    Code literal = lower_literal(node["body"], type, lowering);
    if (!is_listed(type.kind, "type_identifier qualified_type generic_type")) {
        return literal;
    }
    // The code under test may change a value of a named type, so it is known only by how it began.
    literal.shape = Shape::call;
    literal.parts.insert(literal.parts.begin(), lowering.lower(type));
    return literal;
}

using enum Shape;

// What `go` and `defer` start runs at some other time, like any callback.
Code lower_later(const Node& node, const Lowering& lowering) {
    if (contains(node.text, "recover()") &&
        !has_word(node.text, "fatal fatalf error errorf fail assert require panic")) {
        return lowering.make_call(node, "recoverFromAll", {});
    }
    return lowering.make_call(node, "later", codes(lowering.apply(node, function, "[] 0")));
}

// `//go:build a && b`, or the older `// +build a,b`.
std::string constraint_in(std::string_view comment) {
    constexpr std::string_view modern = "//go:build ";
    constexpr std::string_view old = "// +build ";
    if (comment.starts_with(old)) {
        return replace_all(replace_all(std::string(trim(comment.substr(old.size()))), " ", "||"),
                           ",", "&&");
    }
    return comment.starts_with(modern) ? std::string(comment.substr(modern.size())) : "";
}

Code lower_file(const Node& node, const Lowering& lowering) {
    Code file = lowering.lower(node, "{*}");
    for (const Node& comment : lowering.syntax().comments) {
        const std::string constraint = replace_all(constraint_in(comment.text), ".", "_");
        if (!constraint.empty() && comment.line < node.at(0).line) {
            Code condition = lowering.reread(comment, constraint + "\n", "0");
            file.parts.insert(file.parts.begin(), lowering.make_call(comment, "assumeTrue",
                                                                     codes(std::move(condition))));
        }
    }
    return file;
}

// `SplitSeq` is `Split` as an iterator, which gives its elements without their indexes.
Code lower_range_loop(const Node& node, const Lowering& lowering) {
    constexpr std::string_view suffix = "Seq";
    if (!select_one(node, "0/right/function/field").text.ends_with(suffix) ||
        select(node, "0/left/*").size() != 1) {
        return lowering.apply(node, each, "[0/left/*] 0 body");
    }
    Code over_elements = lowering.apply(node, each, "0/left/0 0/right body");
    if (const std::string callee = over_elements[1][0].text; callee.ends_with(suffix)) {
        over_elements.parts[1].parts[0].text = callee.substr(0, callee.size() - suffix.size());
    }
    return over_elements;
}

const std::vector<Rule> rules = {
    {"package_clause import_declaration", nothing},
    {"const_declaration var_declaration var_spec_list type_declaration", sequence, "*+"},
    {"type_spec", operation, "name type/field_declaration_list/*/name+", "=definitions"},
    {"interpreted_string_literal rune_literal", text},
    {"selector_expression", member, "operand", "field"},
    {"qualified_type", member, "package", "name"},
    {"index_expression", item, "operand index"},
    {"slice_expression", operation, "*+", "=slice"},
    {"type_assertion_expression type_conversion_expression", inner, "operand"},
    {"generic_type", inner, "type"},
    {"variadic_argument", operation, "0", "=..."},
    {"inc_statement dec_statement", operation},
    {"short_var_declaration", declare, "left right"},
    {"assignment_statement", assign, "left right", "operator"},
    {"func_literal", function, "[parameters/*/name] body"},
    {"function_declaration", function, "[parameters/*/name] body", "name"},
    {"expression_case", arm, "[value/*] 1..+"},
    {"type_case", arm, "[type] 1..+"},
    {"default_case", arm, "[] *+"},
    {"communication_case", arm, "[communication] 1..+"},
    {"select_statement", cases, "none *+"},
    {"expression_list(1)", list, "*+"},
    {"const_spec(1:name) var_spec(1:name)", declare, "[name] value"},
    {"const_spec var_spec", declare, "name value"},
    {"receive_statement(left)", declare, "left right"},
    {"for_statement(range_clause)", lower_range_loop},
    {"range_clause", operation, "right", "=entries"},
    {"for_statement(for_clause)", loop, "0/initializer 0/condition 0/update body"},
    {"for_statement(0:body)", loop, "none none none body"},
    {"for_statement", loop, "none 0 none body"},
    {"if_statement", block, "initializer @if"},
    {"if", branch, "condition consequence alternative"},
    {"expression_switch_statement type_switch_statement", block, "initializer @switch"},
    {"switch", cases, "value expression_case,type_case,default_case+"},
    // A method's receiver is `this` under another name.
    {"method_declaration", type, "none @methods"},
    {"methods", sequence, "@method"},
    {"method", function, "[parameters/*/name] @method_body", "name"},
    {"method_body", block, "@receiver body/*+"},
    {"receiver", declare, "receiver/0/name 'this"},
    {"source_file", lower_file},
    {"go_statement(0/function:func_literal) defer_statement(0/function:func_literal)", lower_later},
    {"composite_literal", lower_go_literal},
};

// `value, err := f()`: the first result stands for the call.
Term result_for(const Term& invocation, const Code& target, size_t index) {
    if (index > 0 && has_word(target.text, "err error")) {
        return fold("error", {invocation});
    }
    return index == 0 ? invocation : item_at(invocation, index);
}

// The condition that a comparison of gotest.tools stands for: `is.Contains(names, "tea")`.
Term read_comparison(const Call& comparison, Host& host) {
    if (!is_named(comparison.receiver(), "is cmp") || !host.file_mentions("gotest.tools")) {
        return nullptr;
    }
    const Phrase phrase = phrase_of(comparison.name() == "Error" ? "Message" : comparison.name());
    const Matcher* matcher = find_matcher(phrase.key);
    Terms operands = comparison.positional;
    if (matcher == nullptr || operands.size() <= matcher->arity || first_function_in(comparison)) {
        return nullptr;
    }
    if (phrase.key == "regexp") {
        std::swap(operands[0], operands[1]);
    }
    const Terms expected(operands.begin() + 1, operands.end());
    return condition_of(phrase, {host.language(), comparison.callee->text, operands[0], expected});
}

// `TestOrders` and `Test_orders` are tests, but `Testify` is none.
bool is_named_as_test(const Code& definition, const Host& /*host*/) {
    constexpr std::string_view prefix = "Test";
    const std::string& title = definition.text;
    return title.starts_with(prefix) && title != "TestMain" &&
           std::islower(static_cast<unsigned char>(title[prefix.size()])) == 0;
}

}  // namespace

Language language() {
    return {
        .name = "Go",
        .extensions = {".go"},
        .test_names = {"*_test.go"},
        .grammar_for = grammar_of<tree_sitter_go, rules>,
        .visibility = Visibility::package,
        .module_name_of = package_of,
        .has_methods_outside_types = true,
        .result_for = result_for,
        .wait_unit = 1,
        .message_members = "error",
        .is_named_as_test = is_named_as_test,
        .passes_test_handle = true,
        .matchers_with_subject_second =
            "equal equalvalues exactly same jsoneq indelta inepsilon regexp type",
        .asserting_handle = "this",
        .failing_handle_methods = "error errorf fatal fatalf",
        .assertions_give_outcome = true,
        .matcher_prefixes = "",
        .readers = {read_comparison},
    };
}

}  // namespace specgate::inline assertions::reading::go
