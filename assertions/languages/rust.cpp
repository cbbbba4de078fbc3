// Rust.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "assertions/interpreter/layout.h"
#include "assertions/languages/languages.h"
#include "assertions/syntax/common_rules.h"
#include "support/text.h"

extern "C" const TSLanguage* tree_sitter_rust();

namespace specgate::inline assertions::reading::rust {
namespace {

using enum Shape;

// The text of an attribute or of a macro's arguments, read as an expression.
Code reread(const Node& node, std::string_view expression, const Lowering& lowering) {
    return lowering.reread(node, fmt::format("const _: _ = {};", expression), "0/value");
}

Code lower_attribute(const Node& node, const Lowering& lowering) {
    Code attribute = reread(node, node.at(0).text, lowering);
    const bool is_plain = attribute.is_nothing() || attribute.shape == assign;
    return is_plain ? lowering.apply(node, name, "", "0/0") : with_keywords(std::move(attribute));
}

Code lower_inner_attribute(const Node& node, const Lowering& lowering) {
    Code attribute = lower_attribute(node, lowering);
    return attribute[0].is_name("cfg")
               ? lowering.make_call(node, "assumeTrue", codes(std::move(attribute)))
               : Code{};
}

// Attributes stand before their item. On anything but a definition, only `cfg` matters.
Code lower_items(const Node& node, const Lowering& lowering) {
    Code items = lowering.make(node, node.kind == "block" ? block : sequence);
    Codes marks;
    for (const Node& child : node.children) {
        if (child.kind == "attribute_item") {
            marks.push_back(lower_attribute(child, lowering));
            continue;
        }
        Code code = lowering.lower(child);
        const bool is_definition = code.shape == function || code.shape == type;
        if (!is_definition && node.kind == "block" && !marks.empty() &&
            marks[0][0].is_name("cfg")) {
            code = lowering.make_of(child, branch, marks[0], std::move(code));
        }
        code.marks = std::exchange(marks, {});
        items.parts.push_back(std::move(code));
    }
    return items;
}

size_t first_comma_in(std::string_view arguments) {
    int depth = 0;
    for (size_t index = 0; index < arguments.size(); ++index) {
        const std::string_view letter = arguments.substr(index, 1);
        depth +=
            static_cast<int>(contains("([{", letter)) - static_cast<int>(contains(")]}", letter));
        if (depth == 0 && letter == ",") {
            return index;
        }
    }
    return arguments.size();
}

// `matches!(value, pattern)` is a `match` with one arm.
Code lower_matches(const Node& node, std::string_view arguments, const Lowering& lowering) {
    const size_t comma = first_comma_in(arguments);
    const std::string_view wanted = arguments.substr(std::min(comma + 1, arguments.size()));
    const Code match =
        reread(node, fmt::format("match ({}) {{ {} => () }}", arguments.substr(0, comma), wanted),
               lowering);
    return lowering.make_of(node, pattern, match[0], match[1][0][0]);
}

std::string_view inside_brackets(const Node& tokens) {
    return tokens.text.size() < 2 ? "" : tokens.text.substr(1, tokens.text.size() - 2);
}

// `"{id}"` takes its value from the variable of that name.
void add_captured_arguments(Code& arguments) {
    for (const std::string& field : split(arguments[0].text, '{')) {
        const std::string variable = field.substr(0, field.find_first_of("}:"));
        if (variable.size() < field.size() && !variable.empty()) {
            arguments.parts.push_back({keyword, variable, codes(Code{name, variable})});
        }
    }
}

Code lower_macro(const Node& node, const Lowering& lowering) {
    const std::string_view macro = select_one(node, "macro/name,macro").text;
    const std::string_view arguments = inside_brackets(select_one(node, "token_tree"));
    if (macro.ends_with("matches")) {
        Code matches = lower_matches(node, arguments, lowering);
        return macro == "matches" ? matches
                                  : lowering.make_call(node, "assert", codes(std::move(matches)));
    }
    Code read = macro == "json" ? lowering.reread(node, fmt::format("({})", arguments), "0",
                                                  &javascript::language().grammar_for(""))
                                : reread(node, fmt::format("[{}]", arguments), lowering);
    if (read.is_nothing()) {
        read = lowering.reread(node, std::string(arguments), "{*}");
        return read.is_nothing()
                   ? lowering.make_call(node, macro, codes(lowering.make(node, text, arguments)))
                   : read;
    }
    if (macro == "format") {
        add_captured_arguments(read);
    }
    return macro == "vec" || macro == "json"
               ? read
               : lowering.make_call(node, macro, std::move(read.parts));
}

// A macro with one rule is much like a function.
Code lower_macro_definition(const Node& node, const Lowering& lowering) {
    const Nodes macro_rules = select(node, "macro_rule");
    if (macro_rules.size() != 1) {
        return {};
    }
    const Node& body = (*macro_rules[0])["right"];
    return lowering.make(
        node, function, node["name"].text,
        codes(lowering.lower(*macro_rules[0], "[left/token_binding_pattern/name]"),
              reread(body, fmt::format("{{{}}}", inside_brackets(body)), lowering)));
}

const std::vector<Rule> rules = {
    {"use_declaration extern_crate_declaration attribute_item self_parameter mutable_specifier",
     nothing},
    {"struct_item enum_item", operation, "name body/*/name+", "=definitions"},
    {"const_item static_item", declare, "name value"},
    {"parameter", inner, "pattern"},
    {"mut_pattern ref_pattern reference_pattern", inner, "-1"},
    {"generic_function generic_type", inner, "0"},
    {"type_cast_expression", inner, "value"},
    {"try_expression", operation, "0", "=unwrap"},
    {"reference_expression or_pattern", operation},
    {"array_expression tuple_expression tuple_pattern slice_pattern", list, "*+"},
    {"field_expression", member, "value", "field"},
    {"scoped_identifier scoped_type_identifier", member, "path", "name"},
    {"index_expression", item, "0 1"},
    {"struct_expression", call, "name body/*+"},
    {"field_initializer", keyword, "value", "field"},
    {"tuple_struct_pattern struct_pattern", call, "*+"},
    {"range_pattern", operation},
    {"compound_assignment_expr", assign, "left right", "operator"},
    {"closure_expression", function, "[parameters/*] body"},
    {"function_item", function, "[parameters/*] body", "name"},

    {"impl_item", type, "[] body", "type/type,type"},
    {"if_expression", branch, "condition consequence alternative"},
    {"let_condition", pattern, "value pattern"},
    {"let_chain", operation, "*+", "=&&"},
    {"match_expression", cases, "value body/*+"},
    {"match_arm", arm, "[pattern/0] value"},
    {"while_expression loop_expression", loop, "none condition none body"},
    {"for_expression", each, "pattern value body"},
    {"mod_item(body)", type, "[] body", "name"},
    {"mod_item", nothing},  // `mod common;` only says that there is such a file.
    {"let_declaration(alternative)", branch, "@let_condition none alternative"},
    {"let_declaration", declare, "pattern value"},
    {"source_file declaration_list block", lower_items},
    {"inner_attribute_item", lower_inner_attribute},
    {"macro_invocation", lower_macro},
    {"macro_definition", lower_macro_definition},
};

}  // namespace

Language language() {
    return {
        .name = "Rust",
        .extensions = {".rs"},
        .test_names = {"tests", "tests.rs", "test.rs", "*_test.rs", "*_tests.rs"},
        .grammar_for = grammar_of<tree_sitter_rust, rules>,
        .has_tests_in_production_files = true,
        .root_module = "crate",
        .module_name_of = stem_of,
        .returns_last_value = true,
        .writes_through_references = false,
        .has_promises = true,
        .break_leaves_switch = false,
        .patterns = Patterns::variants,
        .inclusive_range = "..=",
        .wait_unit = 1,
        .result_wrappers = "some ok err",
        .result_unwrappers = "unwrap expect unwraperr expecterr",
        .failing_functions = "panic unreachable bail",
    };
}

}  // namespace specgate::inline assertions::reading::rust
