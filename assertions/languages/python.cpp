// Python. Its definitions and imports are in python_bindings.cpp, and what pytest, unittest and the
// built-in functions do is in assertions/pytest.
#include <map>
#include <utility>

#include "assertions/languages/languages.h"
#include "assertions/languages/python_bindings.h"
#include "assertions/pytest/pytest.h"
#include "assertions/syntax/literals.h"
#include "support/text.h"

extern "C" const TSLanguage* tree_sitter_python();

namespace specgate::inline assertions::reading::python {
namespace {

using enum Shape;

constexpr size_t most_managers = 50;  // In one `with` statement.

const std::map<std::string_view, std::string_view> synonyms = {
    {"True", "true"},    {"False", "false"},   {"IOError", "OSError"},
    {"xrange", "range"}, {"frozenset", "set"}, {"is", "=="},
    {"is not", "!="},    {"<>", "!="},         {"not in", "!in"},
};

std::string_view usual_spelling(std::string_view word) {
    return synonyms.contains(word) ? synonyms.at(word) : word;
}

Code lower_name(const Node& node, const Lowering& lowering) {
    return lowering.make(node, name, usual_spelling(node.text));
}

Code lower_string(const Node& node, const Lowering& lowering) {
    Code whole = lowering.make(node, operation, "concat");
    for (const Node* piece : select(node, "*")) {
        if (piece->kind == "string_content") {
            whole.parts.push_back(
                lowering.make(node, text, read_string_content(node.at(0).text, piece->text)));
        } else if (piece->kind == "interpolation") {
            whole.parts.push_back(lowering.lower(*piece, "expression"));
        }
    }
    return whole.parts.size() == 1 && whole[0].shape == text ? whole[0] : whole;
}

// `a < f() < c` calls `f` once, so the operand in the middle is kept in a variable.
Code lower_comparison(const Node& node, const Lowering& lowering) {
    Code chain = lowering.make(node, operation, "and");
    Code left = lowering.lower(node.at(0));
    for (size_t index = 2; index < node.children.size(); index += 2) {
        const Node& operand = node.at(index);
        const std::string_view symbol = usual_spelling(node.at(index - 1).kind);
        const bool only_lists = operand.kind == "set" && symbol.ends_with("in");
        Code right = only_lists ? lowering.lower(operand, "[*]") : lowering.lower(operand);
        Code kept = lowering.make(operand, name, "the operand in the middle");
        if (index + 1 < node.children.size()) {
            right = lowering.make_of(operand, declare, kept, std::move(right));
        }
        chain.parts.push_back(
            lowering.make(node, operation, symbol,
                          codes(std::exchange(left, std::move(kept)), std::move(right))));
    }
    return chain.parts.size() == 1 ? std::move(chain.parts[0]) : std::move(chain);
}

Code lower_call(const Node& node, const Lowering& lowering) {
    Code invocation = lowering.apply(node, call, "function generator_expression+");
    for (const Node* argument : select(node, "argument_list/*")) {
        invocation.parts.push_back(argument->kind == "dictionary_splat"
                                       ? lowering.apply(*argument, keyword, "0", "=**")
                                       : lowering.lower(*argument));
    }
    return invocation;
}

// `raise Error` makes a new error just as `raise Error()` does.
Code lower_raise(const Node& node, const Lowering& lowering) {
    const Node& error = node.at(0);
    const std::string_view type = (error.kind == "call" ? error["function"] : error).text;
    const bool is_new = error.kind == "call" || lowercase(type) != type;
    const std::string_view spelling = type.ends_with("failureException") ? "AssertionError" : type;
    return lowering.make_of(node, raise, is_new ? lowering.make_call(node, spelling, {}) : Code{});
}

// `with a, b:` is a `with b:` inside a `with a:`.
Code lower_with(const Node& node, const Lowering& lowering) {
    Code body = lowering.lower(node["body"]);
    const Nodes items = select(node, "with_clause/*/value");
    for (size_t count = std::min(items.size(), most_managers); count > 0; --count) {
        const Node& item = *items[count - 1];
        Code outer = lowering.apply(item, with, "0 alias");
        if (item.kind != "as_pattern") {
            outer.parts = codes(lowering.lower(item), Code{});
        }
        outer.parts.push_back(std::exchange(body, {}));
        outer.last_line = node.last_line;
        body = std::move(outer);
    }
    return body;
}

const std::vector<Rule> rules = {
    {"module block", sequence, "*+"},
    {"pass_statement future_import_statement type_alias_statement global_statement "
     "nonlocal_statement keyword_separator positional_separator",
     nothing},
    {"integer float", number, "", "."},
    {"concatenated_string", operation, "*+", "=concat"},
    {"list tuple expression_list pattern_list tuple_pattern list_pattern", list, "*+"},
    {"set", operation, "[*]", "=set"},
    {"dictionary", map, "*+"},
    {"pair", list, "key value"},
    {"list_splat list_splat_pattern dictionary_splat", operation, "0", "=..."},
    {"dictionary_splat_pattern", operation, "0", "=**"},
    {"keyword_argument", keyword, "value", "name"},
    {"attribute", member, "object", "-1"},
    {"binary_operator boolean_operator unary_operator not_operator", operation},
    {"conditional_expression", branch, "1 0 2"},
    {"await", await, "0"},
    {"yield", operation, "0", "=yield"},
    {"list_comprehension dictionary_comprehension generator_expression", comprehension, "*+"},
    {"set_comprehension", comprehension, "*+", "=set"},
    {"for_in_clause", each, "left right"},
    {"if_clause", branch, "0"},
    {"lambda", function, "[parameters/*] body"},
    {"default_parameter typed_default_parameter named_expression", declare, "name value"},
    {"typed_parameter", inner, "0"},
    {"augmented_assignment", assign, "left right", "operator"},
    {"elif_clause first_arm", arm, "[condition] consequence"},
    {"else_clause", inner, "body"},
    {"match_statement", cases, "subject body/*+"},
    {"union_pattern", operation, "*+", "=|"},
    {"for_statement", each, "left right body alternative"},
    {"while_statement", loop, "none condition none body alternative"},
    {"try_statement", attempt, "*+"},
    {"subscript(1:slice)", operation, "0 1..+", "=slice"},
    {"subscript", item, "0 1..+"},
    {"call(function:=super)", inner, "function"},
    {"assert_statement(0:=False,0:=0)", call, "'fail"},
    {"assert_statement", call, "'assert 0+"},
    {"print_statement", call, "'print argument+"},
    {"delete_statement(0:identifier)", declare, "0 'None"},
    {"delete_statement(0:subscript)", operation, "0", "=delete"},
    {"except_clause(as_pattern) except_group_clause(as_pattern)", handler, "[0/0] 0/alias block"},
    {"except_clause(1) except_group_clause(1)", handler, "[0] alias block"},
    {"except_clause except_group_clause", handler, "[] none block"},
    {"case_clause(guard)", arm, "[0] @guarded"},
    {"guarded", branch, "guard/0 consequence"},
    {"case_clause", arm, "[0] consequence"},
    {"if_statement(condition:~__main__)", nothing},
    {"if_statement(else_clause)", cases, "none @first_arm elif_clause+ @last_arm"},
    {"if_statement", cases, "none @first_arm elif_clause+"},
    {"last_arm", arm, "[] else_clause/body"},
    {"class_definition", declare, "name @class"},
    {"class", type, "[superclasses/*] body", "name"},
    {"identifier true false", lower_name},
    {"string", lower_string},
    {"comparison_operator", lower_comparison},
    {"call", lower_call},
    {"raise_statement", lower_raise},
    {"with_statement", lower_with},
    {"assignment", lower_assignment},
    {"function_definition", lower_function},
    {"decorated_definition", lower_decorated},
    {"import_statement import_from_statement", lower_import},
};

}  // namespace

Language language() {
    return {.name = "Python",
            .extensions = {".py"},
            .test_names = {"test*.py", "*_test.py"},
            .grammar_for = grammar_of<tree_sitter_python, rules>,
            .has_complete_grammar = true,
            .test_path_words = "conftest",
            .helper_words = "helper helpers fixtures support assertions checks",
            .folder_files = "conftest.py __init__.py",
            .visibility = Visibility::modules,
            .paths_of_import = paths_of_import,
            .reach_in_folder = pytest::reach_in_folder,
            .has_block_scopes = false,
            .methods_take_self = true,
            .constructor_name = "__init__",
            .enter_name = "__enter__",
            .exit_name = "__exit__",
            .method_lookup = MethodLookup::none,
            .has_truthy_values = true,
            .has_promises = true,
            .calls_await_arguments = true,
            .loops_over_keys = true,
            .wait_unit = 1,
            .read_member = pytest::read_member,
            .request_words = "request fetch call timed measure latency",
            .scope_functions = "",
            .collect_tests = pytest::collect_tests,
            .asserting_handle = "",
            .opening_methods = "",
            .matcher_prefixes = "",
            .spy_members = "called",
            .readers = {pytest::read_mark, pytest::read_matcher, pytest::read_library}};
}

}  // namespace specgate::inline assertions::reading::python
