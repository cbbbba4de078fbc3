// Kotlin.
#include <utility>

#include "assertions/frameworks/response_checks.h"
#include "assertions/languages/languages.h"
#include "assertions/model/change.h"
#include "assertions/model/words.h"
#include "assertions/syntax/common_rules.h"
#include "support/text.h"

extern "C" const TSLanguage* tree_sitter_kotlin();

namespace specgate::inline assertions::reading::kotlin {
namespace {

using enum Shape;

Code lower_identifier(const Node& node, const Lowering& lowering) {
    if (node.text == "break" || node.text == "continue") {
        return lowering.make(node, node.text == "break" ? stop : next);
    }
    return lowering.make(node, name, node.text);
}

// The grammar leaves `$name` as text.
Code lower_string(const Node& node, const Lowering& lowering) {
    Code literal = lowering.apply(node, text);
    for (size_t index = 1; index < literal.parts.size(); ++index) {
        std::string& rest = literal.parts[index].text;
        const size_t length = length_of_word(rest);
        if (literal[index - 1].text == "$" && literal[index].shape == text && length > 0) {
            literal.parts[index - 1] = lowering.make(node, name, rest.substr(0, length));
            rest.erase(0, length);
        }
    }
    return literal;
}

Code lower_property(const Node& node, const Lowering& lowering) {
    const Node& target = select_one(node, "variable_declaration,multi_variable_declaration");
    const bool has_value = &target != &node.children.back();
    return lowering.make_of(node, declare, lowering.lower(target),
                            has_value ? lowering.lower(node, "-1") : Code{});
}

Code lower_function(const Node& node, const Lowering& lowering) {
    Code definition = lowering.apply(node, function, "[] function_body", "name");
    Codes& parameters = definition.parts[0].parts;
    for (const Node* part : select(node, "function_value_parameters/*")) {
        if (part->kind == "parameter") {
            parameters.push_back(lowering.apply(*part, declare, "0 none"));
        } else if (!parameters.empty() && part->kind != "parameter_modifiers") {
            parameters.back().parts[1] = lowering.lower(*part);
        }
    }
    return definition;
}

Code lower_lambda(const Node& node, const Lowering& lowering) {
    Code lambda = lowering.apply(node, function, "[] {*}");
    lambda.parts[0].parts.push_back(lowering.make(node, name, "it"));
    return lambda;
}

Code lower_navigation(const Node& node, const Lowering& lowering) {
    return node.text.ends_with("::class") || node.text.ends_with("::class.java")
               ? lowering.lower(node, "0")
               : lowering.apply(node, member, "0", "-1");
}

// A lambda after the parentheses is one more argument.
Code with_argument(Code callee, Code argument, const Node& node, const Lowering& lowering) {
    Code whole =
        callee.shape == call ? std::move(callee) : lowering.make_of(node, call, std::move(callee));
    whole.last_line = argument.last_line;
    whole.parts.push_back(std::move(argument));
    return whole;
}

Code lower_call(const Node& node, const Lowering& lowering) {
    const bool has_parentheses = !select(node, "value_arguments").empty();
    Code whole = has_parentheses ? lowering.apply(node, call, "0 value_arguments/*+")
                                 : lowering.lower(node, "0");
    for (Code& lambda : lowering.lower_all(node, "annotated_lambda")) {
        whole = with_argument(std::move(whole), std::move(lambda), node, lowering);
    }
    add_type_argument(whole, lowering.lower(node, "type_arguments/0"));
    const std::string_view callee = node.at(0).text;
    const bool is_optional =
        callee.ends_with("?.let") || callee.ends_with("?.also") || contains(callee, "?.should");
    return is_optional ? only_if_present(whole) : whole;
}

// The grammar takes `f<T> { }` and `f<T>(x)` for comparisons.
Code lower_binary(const Node& node, const Lowering& lowering) {
    const Node& left = node["left"];
    if (node["operator"].text != ">" || left["operator"].text != "<") {
        return lowering.apply(node, operation);
    }
    Code whole = lowering.apply(node, call, "left/left right");
    add_type_argument(whole, lowering.lower(left["right"]));
    return whole;
}

const std::vector<Rule> rules = {
    {"package_header import", nothing},
    {"companion_object", inner, "class_body"},
    {"variable_declaration parameter", inner, "0"},
    {"user_type", inner, "identifier"},
    {"multi_variable_declaration collection_literal", list, "*+"},
    {"index_expression", item, "0 1"},
    {"as_expression", inner, "left"},
    {"annotated_expression annotated_lambda labeled_expression", inner, "-1"},
    {"in_expression is_expression", operation},
    {"spread_expression", operation, "0", "=..."},
    {"constructor_invocation", call, "0 value_arguments/*+"},
    {"assignment", assign, "left right", "operator"},
    {"anonymous_function", function, "[function_value_parameters/parameter] function_body"},
    {"class_declaration object_declaration object_literal", type,
     "[delegation_specifiers/*] class_body", "name"},
    {"if_expression", branch, "condition 1 2"},
    {"while_statement", loop, "none condition none 1"},
    {"do_while_statement", loop, "none condition none 0"},
    {"for_statement", each, "0 1 2"},
    {"when_expression", cases, "when_subject/-1 when_entry+"},
    {"when_entry", arm, "[condition] -1"},
    {"try_expression", attempt, "*+"},
    {"catch_block", handler, "[user_type] 0 block"},
    {"finally_block", clean_up, "block"},
    {"value_argument(1)", keyword, "-1", "-2"},
    {"value_argument", inner, "-1"},
    {"return_expression(0:label)", give, "1"},
    {"infix_expression(1:=to)", list, "0 2"},
    {"lambda_literal(lambda_parameters)", function, "[0/*] {1..}"},
    {"infix_expression", call, "@infix_method 2"},
    {"infix_method", member, "0", "1"},
    {"identifier", lower_identifier},
    {"string_literal multiline_string_literal", lower_string},
    {"property_declaration", lower_property},
    {"function_declaration", lower_function},
    {"lambda_literal", lower_lambda},
    {"navigation_expression", lower_navigation},
    {"call_expression", lower_call},
    {"binary_expression", lower_binary},
    {"marks", sequence, "modifiers/annotation+"},
};

// OrderTest.kt holds tests, and TestData.kt what they share.
bool shares_top_level(std::string_view path) {
    const size_t word = file_name_of(path).find("Test");
    return word == std::string_view::npos || word <= 1;
}

}  // namespace

Language language() {
    return {
        .name = "Kotlin",
        .extensions = {".kt"},
        .test_names = {"*Test.*", "*Tests.*", "*IT.*", "**/src/test", "**/src/*Test"},
        .grammar_for = grammar_of<tree_sitter_kotlin, rules>,
        .shares_top_level = shares_top_level,
        .method_lookup = MethodLookup::receiver_this,
        .break_leaves_switch = false,
        .declares_by_calls = true,
        .has_untitled_steps = true,
        .marks_in_seconds = "Timeout",
        .matchers_with_subject_second = "equals same contentequals instanceof",
        .mock_verifiers = "verify coverify",
        .takes_message_first = true,
        .equality_takes_tolerance = true,
        .readers = {read_spring_matcher},
    };
}

}  // namespace specgate::inline assertions::reading::kotlin
