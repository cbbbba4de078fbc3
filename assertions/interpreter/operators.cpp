#include "assertions/interpreter/operators.h"

#include <map>

#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/durations.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/expectations.h"
#include "assertions/model/clock.h"
#include "assertions/model/folding.h"
#include "assertions/model/rounds.h"
#include "assertions/model/words.h"
#include "assertions/syntax/literals.h"

namespace specgate::inline assertions::reading {
namespace {

const std::map<std::string_view, std::string_view> synonyms = {
    {"&&", "and"}, {"||", "or"},  {"??", "or"},         {"?:", "or"},
    {"===", "=="}, {"!==", "!="}, {"is", "instanceof"},
};

const std::map<std::string_view, std::string_view> opposites = {
    {"!=", "=="}, {"!in", "in"}, {"!is", "instanceof"}, {"!~", "=~"}};

bool is_optional(const Term& value) {
    return is_operation(value, op::choice) &&
           is_null(value->operands[2]) != is_null(value->operands[1]);
}

Term presence_of(const Term& value) {
    const Term& condition = value->operands[0];
    return is_null(value->operands[2]) ? condition : fold("not", {condition});
}

Term apply_unary(std::string_view symbol, const Term& operand, Host& host) {
    if (symbol == "!" || symbol == "not") {
        return fold("not", {operand});
    }
    if (symbol == "-") {
        return fold("-", {make_number(0), operand});
    }
    if (symbol == "<-") {
        return host.recorder().call(make_call("receive", {operand}));
    }
    return is_listed(symbol, "& * + !! unwrap") ? operand : fold(symbol, {operand});
}

// `part <= whole`. A list of numbers there is a version, unless the other side is a set.
bool compares_sets(const Term& part, const Term& whole) {
    const Term& listed = is_operation(part, "set") ? part->operands[0] : part;
    return is_list(listed) && !listed->operands.empty() &&
           (is_operation(whole, "set") || !is_number(listed->operands[0]));
}

Term apply_comparison(std::string_view symbol, const Term& left, const Term& right,
                      const Language& language) {
    if (symbol == "==") {
        const bool is_swapped = left->literal && !right->literal;
        return equals(is_swapped ? right : left, is_swapped ? left : right, language);
    }
    const Term& lesser = symbol == "<=" ? left : right;
    const Term& greater = symbol == "<=" ? right : left;
    return compares_sets(lesser, greater) ? is_subset(lesser, greater)
                                          : fold(symbol, {left, right});
}

Term apply_binary(std::string_view symbol, const Term& left, const Term& right, Host& host) {
    if (const auto opposite = opposites.find(symbol); opposite != opposites.end()) {
        return fold("not", {apply_binary(opposite->second, left, right, host)});
    }
    if (is_listed(symbol, "== <= >=")) {
        return apply_comparison(symbol, left, right, host.language());
    }
    if (symbol == "%" && is_string(left)) {
        return format_with_percent(left->text, one_or_many(right));
    }
    if (symbol == "-") {
        return subtract_readings(left, right, host.recorder().calls());
    }
    if (symbol == "<<" && is_listed(left->text, "cout cerr clog")) {
        host.recorder().log({right});
        return left;
    }
    if (symbol == "*") {
        return multiply(left, right);
    }
    if (symbol == "instanceof") {
        const Term is_one = is_instance(assuming_present(left), right);
        return is_optional(left) ? fold("and", {presence_of(left), is_one}) : is_one;
    }
    if (symbol == "=~") {
        return matches_pattern(left, right);
    }
    if (is_listed(symbol, ".. ... ..= ..<")) {
        const bool holds_end = symbol == host.language().inclusive_range;
        return fold(op::range, {left, holds_end ? fold("+", {right, make_number(1)}) : right});
    }
    return fold(symbol, {left, right});
}

}  // namespace

Term apply_operator(std::string_view symbol, const Terms& operands, Host& host) {
    symbol = synonyms.contains(symbol) ? synonyms.at(symbol) : symbol;
    if (symbol == op::concat || symbol == op::slice) {
        return fold(symbol, operands);
    }
    if (operands.size() == 1 && !is_listed(symbol, "< <= > >= == != in and or")) {
        return apply_unary(symbol, operands[0], host);
    }
    if (operands.size() != 2) {
        return make_call(symbol, operands);
    }
    // RSpec's `x.should == 1`.
    if (is_expectation(operands[0]) && symbol != "<<" && symbol != "and" && symbol != "or") {
        const Term condition = apply_binary(symbol, operands[0]->operands[0], operands[1], host);
        assert_expected(operands[0], condition, host.recorder());
        return operands[0];
    }
    return apply_binary(symbol, operands[0], operands[1], host);
}

const Term& assuming_present(const Term& value) {
    if (is_operation(value, op::fallback) && is_null(value->operands[1])) {
        return value->operands[0];
    }
    if (!is_optional(value)) {
        return value;
    }
    return value->operands[is_null(value->operands[2]) ? 1 : 2];
}

}  // namespace specgate::inline assertions::reading
