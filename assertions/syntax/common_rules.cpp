#include "assertions/syntax/common_rules.h"

#include <utility>

#include "support/text.h"

namespace specgate::inline assertions::reading {

const std::vector<Rule>& common_rules() {
    using enum Shape;
    static const std::vector<Rule> rules = {
        {"program source_file translation_unit compilation_unit ERROR", sequence, "*+"},
        {"declaration_list class_body preproc_else", sequence, "*+"},
        {"block statement_block compound_statement", block, "*+"},
        {"empty_statement type_arguments type_parameters modifiers modifier marks", nothing},
        {"number number_literal int_literal integer_literal float_literal real_literal", number, "",
         "."},
        {"string string_literal raw_string_literal character_literal char_literal", text},
        {"binary_expression unary_expression update_expression range_expression", operation},
        {"assignment_expression", assign, "left right", "operator"},
        {"variable_declarator", declare, "name value"},
        {"call_expression", call, "function arguments/*+"},
        {"cast_expression", inner, "value"},
        {"await_expression", await, "0"},
        {"if_statement ternary_expression conditional_expression", branch,
         "condition consequence alternative"},
        {"for_statement while_statement do_statement", loop,
         "initializer,init condition update,increment body"},
        {"labeled_statement", inner, "-1"},
        {"try_statement", attempt, "body catch_clause,finally_clause+"},
        {"finally_clause", clean_up, "-1"},
        {"return_statement return_expression", give, "0"},
        {"break_statement break_expression", stop},
        {"continue_statement continue_expression", next},
        {"throw_statement throw_expression", raise, "0"},
    };
    return rules;
}

Code lower_conditional_compilation(const Node& node, const Lowering& lowering) {
    Code condition = lowering.lower(node, "condition,name");
    if (contains(node.text.substr(0, node.text.find('\n')), "ifndef")) {
        condition = lowering.make(node, Shape::operation, "!", codes(condition));
    }
    Code taken = lowering.make(node, Shape::sequence);
    for (const Node& child : node.children) {
        if (child.field.empty()) {
            taken.parts.push_back(lowering.lower(child));
        }
    }
    return lowering.make_of(node, Shape::branch, condition, std::move(taken),
                            lowering.lower(node, "alternative"));
}

void add_type_argument(Code& call, Code type) {
    if (!type.is_nothing()) {
        call.parts.push_back({Shape::keyword, "type", codes(std::move(type))});
    }
}

Code only_if_present(const Code& check) {
    return made_at(check, Shape::branch, {}, codes(Code{Shape::name, "there is a value"}, check));
}

Code with_keywords(Code call) {
    for (Code& argument : call.parts) {
        if (argument.shape == Shape::assign) {
            argument = {Shape::keyword, argument[0].text, codes(argument[1])};
        } else if (argument.shape == Shape::call) {
            argument = with_keywords(std::move(argument));
        }
    }
    return call;
}

}  // namespace specgate::inline assertions::reading
