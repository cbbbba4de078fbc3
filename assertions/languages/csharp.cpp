// C#.
#include <utility>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/host.h"
#include "assertions/languages/languages.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/syntax/common_rules.h"
#include "support/text.h"

extern "C" const TSLanguage* tree_sitter_c_sharp();

namespace specgate::inline assertions::reading::csharp {
namespace {

using enum Shape;

Code lower_access(const Node& node, const Lowering& lowering) {
    const Node& member_name = select_one(node, "name/identifier,name,1/name/identifier,1/name");
    Code object = lowering.lower(node, "expression,condition");
    if (object.is_nothing()) {
        object = lowering.make(node, name, "this");
    }
    // `Assert.That(x)` demands that `x` is true only where no matcher follows, as one does in
    // TUnit.
    if (object.shape == call && object[0].text == "That" && object[0][0].is_name("Assert")) {
        object.parts[0].text = "AssertThat";
    }
    return lowering.make(member_name, member, member_name.text, codes(std::move(object)));
}

Code lower_invocation(const Node& node, const Lowering& lowering) {
    Code invocation = lowering.apply(node, call, "function arguments/*+");
    add_type_argument(
        invocation,
        lowering.lower(node, "function/type_argument_list/0,function/name/type_argument_list/0"));
    return invocation;
}

Code lower_attribute(const Node& node, const Lowering& lowering) {
    return with_keywords(lowering.apply(node, call, "name attribute_argument_list/*+"));
}

Code lower_creation(const Node& node, const Lowering& lowering) {
    const Node& first = select_one(node, "initializer_expression/0");
    if (!first.kind.empty() && first.kind != "assignment_expression") {
        return lowering.lower(node, "initializer_expression");
    }
    Code creation =
        with_keywords(lowering.apply(node, call, "type argument_list/*,initializer_expression/*+"));
    if (creation[0].is_nothing()) {
        creation.parts[0] = lowering.make(node, name, "new");
    }
    return creation;
}

Code lower_anonymous_object(const Node& node, const Lowering& lowering) {
    Code object = lowering.make(node, map);
    for (size_t index = 0; index < node.children.size(); index += 2) {
        object.parts.push_back(lowering.make(node, keyword, node.at(index).text,
                                             codes(lowering.lower(node.at(index + 1)))));
    }
    return object;
}

// The `!` after a value only quiets the compiler.
Code lower_postfix(const Node& node, const Lowering& lowering) {
    return node.text.ends_with('!') ? lowering.lower(node, "0") : lowering.apply(node, operation);
}

Code lower_statement(const Node& node, const Lowering& lowering) {
    // `_ = call()` only tells the compiler that the result is not needed.
    const bool discards = node.at(0)["left"].text == "_";
    Code statement = lowering.lower(node, discards ? "0/right" : "0");
    const size_t check = node.text.find(".Should(");
    const bool is_optional = check != std::string_view::npos && node.text.find("?.") < check;
    return is_optional ? only_if_present(statement) : statement;
}

Code lower_section(const Node& node, const Lowering& lowering) {
    return lowering.apply(node, arm, node.text.starts_with("default") ? "[] *+" : "[0] 1..+");
}

// A type without a body: `class Tea : Order;`.
std::string mend_line(std::string_view line) {
    const std::string_view code = trim(line.substr(0, line.find("//")));
    const std::string_view head = code.substr(0, code.find_first_of("(:<=\""));
    const bool is_type =
        holds_name(head, "class") || holds_name(head, "interface") || holds_name(head, "struct");
    std::string mended(line);
    if (is_type && code.ends_with(';') && !contains(code, "{")) {
        mended.replace(&code.back() - line.data(), 1, " { }");
    }
    return mended;
}

const std::vector<Rule> rules = {
    {"using_directive file_scoped_namespace_declaration attribute_list", nothing},
    {"preproc_region preproc_endregion preproc_pragma preproc_nullable", nothing},
    {"namespace_declaration", inner, "body"},
    {"local_declaration_statement field_declaration", inner, "variable_declaration"},
    {"variable_declaration", sequence, "variable_declarator+"},
    {"variable_declarator", declare, "0 1"},
    {"property_declaration", declare, "name value"},
    {"declaration_expression", operation, "name", "=&"},
    {"using_statement lock_statement", block, "*+"},
    {"verbatim_string_literal interpolated_string_expression", text},
    {"tuple_pattern tuple_expression initializer_expression element_binding_expression "
     "collection_expression",
     list, "*+"},
    {"array_creation_expression implicit_array_creation_expression", inner,
     "initializer_expression"},
    {"generic_name", inner, "0"},
    {"qualified_name", inner, "name"},
    {"as_expression", inner, "left"},
    {"element_access_expression", item, "expression subscript/0"},
    {"prefix_unary_expression and_pattern or_pattern negated_pattern relational_pattern",
     operation},
    {"postfix_unary_expression", lower_postfix},
    {"is_expression", operation, "left right", "=instanceof"},
    {"is_pattern_expression", pattern, "expression pattern"},
    {"declaration_pattern type_pattern", call, "type name+"},
    {"yield_statement", operation, "0", "=yield"},
    {"method_declaration local_function_statement", function, "[parameters/*] body", "name"},
    {"constructor_declaration", function, "[parameters/*] body", "=constructor"},
    {"class_declaration struct_declaration record_declaration", type, "[base_list/*] body", "name"},
    {"foreach_statement", each, "left right body"},
    {"catch_clause", handler, "[catch_declaration/type] catch_declaration/name body"},
    {"switch_statement", cases, "value body/*+"},
    {"parameter(-1:name)", declare, "name"},
    {"parameter", declare, "name -1"},
    {"lambda_expression", function, "[parameters/*,parameters:implicit_parameter] body"},
    {"argument(name) attribute_argument(name)", keyword, "-1", "name"},
    {"argument attribute_argument", inner, "-1"},
    {"invocation_expression(function:=nameof)", text, "", "arguments/0"},
    {"switch_section", lower_section},
    {"member_access_expression conditional_access_expression", lower_access},
    {"invocation_expression", lower_invocation},
    {"attribute", lower_attribute},
    {"object_creation_expression implicit_object_creation_expression", lower_creation},
    {"anonymous_object_creation_expression", lower_anonymous_object},
    {"expression_statement", lower_statement},
    {"preproc_if preproc_elif", lower_conditional_compilation},
    {"marks", sequence, "attribute_list/attribute+"},
};

// The ways to wait for a task give what `await` does.
Term read_task_step(const Call& step, Host& /*host*/) {
    if (step.name() == "GetResult") {
        const Call awaiter = step.receiver() ? call_in(step.receiver()) : step;
        return awaiter.name() == "GetAwaiter" ? awaiter.receiver() : nullptr;
    }
    return step.name() == "ConfigureAwait" ? step.receiver() : nullptr;
}

// `text.Contains(part, StringComparison.Ordinal)` is read without its option. If that ignores case,
// the text under test is taken in lower case.
Term read_text_comparison(const Call& comparison, Host& host) {
    const Term option = comparison.positional.empty() ? nullptr : comparison.positional.back();
    if (!is_member(option) || !is_named(option->operands[0], "stringcomparison") ||
        !is_listed(comparison.verb, "contains doesnotcontain startswith endswith equals")) {
        return nullptr;
    }
    Call plain = comparison;
    plain.positional.pop_back();
    if (!option->text.ends_with("IgnoreCase")) {
        return host.perform(plain);
    }
    if (plain.receiver() && !is_named(plain.receiver(), "assert string")) {
        plain.callee = make_member(fold("lower", {plain.receiver()}), plain.name());
    }
    for (Term& text : plain.positional) {
        text = text->literal ? text : fold("lower", {text});
    }
    return host.perform(plain);
}

}  // namespace

Language language() {
    return {
        .name = "C#",
        .extensions = {".cs"},
        .test_names = {"*Test.cs", "*Tests.cs", "*Specs.cs", "*Tests", "*.Test", "test", "tests"},
        .grammar_for = grammar_of<tree_sitter_c_sharp, rules>,
        .mend_line = mend_line,
        .has_partial_types = true,
        .method_lookup = MethodLookup::receiver_first,
        .has_promises = true,
        .patterns = Patterns::types,
        .matchers_with_subject_second =
            "equal same equivalent contains contain startswith endswith matches match",
        .mock_verifiers = "verify",
        .equality_takes_tolerance = true,
        .readers = {read_task_step, read_text_comparison},
    };
}

}  // namespace specgate::inline assertions::reading::csharp
