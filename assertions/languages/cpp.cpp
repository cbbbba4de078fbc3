// C++, and C.
#include <span>
#include <utility>

#include "assertions/languages/cpp_macros.h"
#include "assertions/languages/languages.h"
#include "assertions/model/words.h"
#include "assertions/syntax/common_rules.h"

extern "C" const TSLanguage* tree_sitter_cpp();

namespace specgate::inline assertions::reading::cpp {
namespace {

using enum Shape;

Code lower_qualified(const Node& node, const Lowering& lowering) {
    Code qualified = lowering.lower(node["scope"]);
    const Node* rest = &node["name"];
    for (; rest->kind == "qualified_identifier"; rest = &(*rest)["name"]) {
        qualified = lowering.lower((*rest)["scope"]);
    }
    Code last = lowering.lower(*rest);
    // These namespaces are as often opened with `using` as they are spelt out.
    const bool is_plain =
        qualified.is_nothing() ||
        (qualified.shape == name && is_listed(qualified.text, "std testing Matchers Catch"));
    return is_plain ? last : lowering.make(node, member, last.text, codes(std::move(qualified)));
}

bool is_container(const Code& type_code) {
    return type_code.shape == name && is_listed(type_code.text, "vector array map");
}

bool is_one_list(std::span<const Code> arguments) {
    return arguments.size() == 1 && arguments[0].shape == list;
}

Code lower_call(const Node& node, const Lowering& lowering) {
    constexpr std::string_view unit =
        "function/arguments/0,function/name/arguments/0,function/name/name/arguments/0";
    Code invocation = lowering.apply(node, call, "function arguments/*+");
    // `vector<int>({1, 2})` is its list.
    if (is_container(invocation[0]) && is_one_list(std::span(invocation.parts).subspan(1))) {
        return std::move(invocation.parts[1]);
    }
    if (invocation[0].text == "duration_cast") {
        add_type_argument(invocation, lowering.lower(node, unit));
    }
    return invocation;
}

// In `struct T { ... } x;` the type is lowered for `x` once more, which nested ones would multiply.
Code lower_type_of_value(const Node& type_node, const Lowering& lowering) {
    return type_node["body"].holds("field_declaration_list")
               ? lowering.make(type_node, name, type_node["name"].text)
               : lowering.lower(type_node);
}

// `T{a, b}` and `T x(a, b)`. Containers and plain values are just what they hold.
Code construct(const Node& type_node, Codes arguments, const Node& node, const Lowering& lowering) {
    Code made = lower_type_of_value(type_node, lowering);
    const bool is_plain = is_listed(type_node.kind, "primitive_type placeholder_type_specifier") ||
                          made.is_name("string") || made.is_name("size_t");
    if (is_plain && arguments.size() == 1) {
        return std::move(arguments[0]);
    }
    if (is_container(made) && node.kind == "argument_list" && is_one_list(arguments)) {
        return std::move(arguments[0]);
    }
    if (is_plain || is_container(made)) {
        return lowering.make(node, list, {}, std::move(arguments));
    }
    arguments.insert(arguments.begin(), std::move(made));
    return lowering.make(node, call, {}, std::move(arguments));
}

Code lower_literal(const Node& node, const Lowering& lowering) {
    return construct(node["type"], lowering.lower_all(node, "value/*"), node, lowering);
}

Code initial_value(const Node& declaration, const Node& declarator, const Lowering& lowering) {
    const Node& value =
        declarator.find("value") != nullptr ? declarator["value"] : declaration["default_value"];
    if (declarator["declarator"].kind == "array_declarator") {
        return lowering.lower(value);
    }
    // `T x(y);` looks like a function's declaration.
    if (declarator.kind == "function_declarator") {
        return construct(declaration["type"], lowering.lower_all(declarator, "parameters/*/type"),
                         declaration, lowering);
    }
    if (value.kind.empty()) {
        return lowering.make_of(declaration, call,
                                lower_type_of_value(declaration["type"], lowering));
    }
    const bool is_constructed = value.kind == "initializer_list" || value.kind == "argument_list";
    return is_constructed
               ? construct(declaration["type"], lowering.lower_all(value, "*"), value, lowering)
               : lowering.lower(value);
}

Code lower_declaration(const Node& node, const Lowering& lowering) {
    Code all = lowering.make(node, sequence);
    if (node["type"].find("body") != nullptr) {
        all.parts.push_back(lowering.lower(node["type"]));
    }
    for (const Node* declarator : select(node, "declarator")) {
        const bool is_prototype =
            declarator->kind == "function_declarator" &&
            (node.kind == "field_declaration" || select(*declarator, "parameters/*").empty() ||
             !select(*declarator, "parameters/*/declarator").empty());
        const Node& target =
            declarator->find("declarator") != nullptr ? (*declarator)["declarator"] : *declarator;
        if (!is_prototype) {
            all.parts.push_back(lowering.make_of(node, declare, lowering.lower(target),
                                                 initial_value(node, *declarator, lowering)));
        }
    }
    return all;
}

Code lower_definition(const Node& node, const Lowering& lowering) {
    const Node* declarator = &node["declarator"];
    while (!declarator->children.empty() && declarator->kind != "function_declarator") {
        declarator = &declarator->children.back();
    }
    Code definition = lowering.make(
        node, function, lowering.lower(*declarator, "declarator").text,
        codes(lowering.lower(*declarator, "[parameters/*]"), lowering.lower(node["body"])));
    return node.find("type") != nullptr
               ? definition
               : lower_test_macro(std::move(definition), *declarator, lowering);
}

const std::vector<Rule> rules = {
    {"preproc_include preproc_call using_declaration type_definition", nothing},
    {"alias_declaration(type/type:qualified_identifier)", declare, "name type"},
    {"alias_declaration", nothing},
    {"access_specifier friend_declaration lambda_capture_specifier", nothing},
    {"template_declaration linkage_specification", inner, "-1"},
    {"template_type template_function template_method", inner, "name"},
    {"type_descriptor", inner, "type"},
    {"pointer_declarator array_declarator", inner, "declarator"},
    {"condition_clause", sequence, "initializer,value+"},
    {"concatenated_string", operation, "*+", "=concat"},
    {"user_defined_literal", member, "0", "literal_suffix"},
    {"initializer_list structured_binding_declarator", list, "*+"},
    {"initializer_pair", keyword, "value", "designator/0"},
    {"field_expression", member, "argument", "field/name,field"},
    {"subscript_expression", item, "argument indices/0"},
    {"pointer_expression", operation},
    {"new_expression", call, "type arguments/*+"},
    {"parameter_declaration optional_parameter_declaration", declare, "declarator default_value"},
    {"lambda_expression", function, "[declarator/parameters/*] body"},
    {"class_specifier struct_specifier", type, "[base_class_clause/*] body", "name"},
    {"for_range_loop", each, "declarator right body"},
    {"catch_clause", handler, "[parameters/0/type] parameters/0/declarator body"},
    {"switch_statement", cases, "condition body/*+"},
    {"case_statement(value)", arm, "[value] 1..+"},
    {"case_statement", arm, "[] *+"},
    {"call_expression(function:=GetParam)", inner, "function"},
    // A namespace's name stands for the file, whose top level holds all that it defines.
    {"namespace_definition", sequence, "@alias body"},
    {"alias", declare, "name @this_file"},
    {"this_file", Shape::import},
    {"translation_unit declaration_list field_declaration_list compound_statement",
     lower_cpp_statements},
    {"preproc_if preproc_ifdef preproc_elif", lower_cpp_condition},
    {"preproc_def preproc_function_def", lower_macro_definition},
    {"qualified_identifier", lower_qualified},
    {"call_expression", lower_call},
    {"compound_literal_expression", lower_literal},
    {"declaration field_declaration", lower_declaration},
    {"function_definition", lower_definition},
};

}  // namespace

Language language() {
    return {
        .name = "C++",
        .extensions = {".c", ".cc", ".cpp", ".cxx", ".h", ".hpp"},
        .test_names = {"*_test.*", "*_tests.*", "*-test.*", "*_unittest.*", "*Test.*", "*Tests.*",
                       "*.test.*", "test_*", "test", "tests", "unittests"},
        .grammar_for = grammar_of<tree_sitter_cpp, rules>,
        .wait_unit = 1,
        .mock_verifiers = "verify",
    };
}

}  // namespace specgate::inline assertions::reading::cpp
