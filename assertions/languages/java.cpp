// Java.

#include "assertions/frameworks/response_checks.h"
#include "assertions/languages/languages.h"

extern "C" const TSLanguage* tree_sitter_java();

namespace specgate::inline assertions::reading::java {
namespace {

using enum Shape;

Code lower_invocation(const Node& node, const Lowering& lowering) {
    Code invocation = lowering.apply(node, call, "name arguments/*+");
    if (node.find("object") != nullptr) {
        invocation.parts[0] = lowering.make(node["name"], member, node["name"].text,
                                            codes(lowering.lower(node["object"])));
    }
    return invocation;
}

const std::vector<Rule> rules = {
    {"package_declaration import_declaration", nothing},
    {"decimal_integer_literal hex_integer_literal decimal_floating_point_literal", number, "", "."},
    {"local_variable_declaration field_declaration constant_declaration", sequence, "declarator+"},
    {"interface_body enum_body enum_body_declarations resource_specification", sequence, "*+"},
    {"constructor_body synchronized_statement", block, "*+"},
    {"array_initializer element_value_array_initializer", list, "*+"},
    {"array_creation_expression", inner, "value,dimensions"},
    {"generic_type", inner, "0"},
    {"scoped_type_identifier scoped_identifier", name, "", "-1"},
    {"field_access", member, "object", "field"},
    {"array_access", item, "array index"},
    {"instanceof_expression", operation, "left right", "=instanceof"},
    {"annotation marker_annotation", call, "name arguments/*+"},
    {"element_value_pair", keyword, "value", "key"},
    {"formal_parameter resource enum_constant", declare, "name value"},
    {"spread_parameter", operation, "-1/name", "=..."},
    {"method_declaration", function, "[parameters/*] body", "name"},
    {"constructor_declaration", function, "[parameters/*] body", "=constructor"},
    {"class_declaration interface_declaration enum_declaration record_declaration", type,
     "[superclass/*,interfaces/type_list/*] body", "name"},
    {"enhanced_for_statement", each, "name value body"},
    {"try_with_resources_statement", attempt, "{resources,body} catch_clause,finally_clause+"},
    {"catch_clause", handler, "[0/catch_type/*] 0/name body"},
    {"switch_expression", cases, "condition body/*+"},
    {"switch_block_statement_group switch_rule", arm, "[switch_label/*] 1..+"},
    {"lambda_expression", function, "[parameters/*,parameters:identifier] body"},
    {"method_reference", member, "0", "-1"},
    {"assert_statement", call, "'assert 0+"},
    // The methods of an anonymous class are callbacks.
    {"object_creation_expression", call, "type arguments/*,class_body/method_declaration+"},
    {"method_invocation", lower_invocation},
    {"marks", sequence, "modifiers/annotation,modifiers/marker_annotation+"},
};

// JUnit 3 has no annotations.
bool is_named_as_test(const Code& method, const Host& host) {
    return method.text.starts_with("test") && method.marks.empty() &&
           host.file_mentions("extends TestCase");
}

}  // namespace

Language language() {
    return {
        .name = "Java",
        .extensions = {".java"},
        .test_names = {"*Test.*", "*Tests.*", "*IT.*", "**/src/test", "**/src/*Test"},
        .grammar_for = grammar_of<tree_sitter_java, rules>,
        .finds_files_by_name = true,
        .is_named_as_test = is_named_as_test,
        .marks_in_seconds = "Timeout",
        .matchers_with_subject_second = "equals same arrayequals iterableequals instanceof",
        .mock_verifiers = "verify",
        .takes_message_first = true,
        .equality_takes_tolerance = true,
        .readers = {read_spring_matcher},
    };
}

}  // namespace specgate::inline assertions::reading::java
