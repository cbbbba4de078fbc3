#include "assertions/python/idioms.h"

#include <algorithm>

#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions::reading::python {

bool is_failure(const Node& statement) {
    const Node& first = statement.at(0);
    if (statement.kind == "assert_statement") {
        return first.text == "False" || first.text == "0";
    }
    const std::string_view name = (first.kind == "call" ? first["function"] : first).text;
    if (statement.kind == "raise_statement") {
        return name == "AssertionError" || name.ends_with("failureException");
    }
    return statement.kind == "expression_statement" && first.kind == "call" &&
           is_one_of(name, {"fail", "self.fail", "pytest.fail"});
}

bool ends_badly(const Node& block) {
    const Node& last = block.at(block.children.size() - 1);
    const bool raises =
        last.kind == "raise_statement" && !has_word(last.at(0)["function"].text, {"skip"});
    const bool may_leave_first = block.holds("return_statement") ||
                                 block.holds("continue_statement") ||
                                 block.holds("break_statement");
    return (raises || is_failure(last)) && !may_leave_first;
}

bool may_return_true(const Node& node) {
    if (node.kind == "return_statement") {
        return !is_one_of(node.at(0).text, {"", "False", "None"});
    }
    return std::ranges::any_of(node.children, may_return_true);
}

std::string_view name_of_parameter(const Node& parameter) {
    if (parameter.kind == "identifier") {
        return parameter.text;
    }
    return parameter.children.empty() ? "" : name_of_parameter(parameter.at(0));
}

bool is_assertion_helper(const Node& function) {
    return has_word(function["name"].text, {"assert", "expect", "check", "verify"}) &&
           function.holds("assert_statement");
}

const Node& without_alias(const Node& node) {
    return node.kind == "as_pattern" ? node.at(0) : node;
}

const Node& alias_in(const Node& parent) {
    return parent.at(0).kind == "as_pattern" ? parent.at(0)["alias"] : parent["alias"];
}

bool is_main_guard(const Node& statement) {
    return contains(statement["condition"].text, "__main__");
}

}  // namespace specgate::inline assertions::reading::python
