#include "assertions/python/operators.h"

#include <cmath>

#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/syntax/literals.h"

namespace specgate::inline assertions::reading::python {
namespace {

// The defaults of the libraries differ a little, but to swap one for another is no loosening.
constexpr double default_relative_tolerance = 1e-6;

// A list of numbers before `<=` is a version, unless the other side is a set.
bool is_set_literal(const Term& term, const Term& other) {
    return has_form(term, Form::list) && !term->operands.empty() &&
           (is_operation(other, "set") || !has_form(term->operands[0], Form::number));
}

bool is_condition(const Term& term) {
    return has_form(term, Form::operation) &&
           is_one_of(term->text, {"not", "==", "<", "<=", ">", ">=", "in", op::instance_of, op::all,
                                  op::any, op::starts_with, op::ends_with});
}

Term first_of(const Call& call, std::initializer_list<std::string_view> keywords) {
    for (const std::string_view keyword : keywords) {
        if (Term value = call.keyword(keyword)) {
            return value;
        }
    }
    return nullptr;
}

// What `value == other` says, where that is not plain equality. Absent otherwise.
Term equality_idiom(const Term& value, const Term& other) {
    if (is_operation(other, op::approximately)) {
        return fold(op::near, {value, other->operands[0], other->operands[1]});
    }
    if (is_condition(value) && has_form(other, Form::boolean)) {
        return other->number != 0 ? value : fold("not", {value});
    }
    // WSGI's status is a line such as "200 OK".
    if (is_operation(value, op::status) && has_form(other, Form::text) &&
        read_number(other->text) >= 100) {
        return fold("==", {value, make_number(read_number(other->text))});
    }
    const Call call = call_in(value);
    if (call.name() == "find" && call.receiver() && call.argument(0) && number_of(other) == -1) {
        return compare("not in", call.argument(0), call.receiver());
    }
    if (call.full_name() == "type" && call.argument(0) && has_form(other, Form::name)) {
        return fold(op::instance_of, {call.argument(0), other});
    }
    return nullptr;
}

}  // namespace

Term compare(std::string_view symbol, const Term& left, const Term& right) {
    if (symbol == "not in" || symbol == "is not" || symbol == "!=" || symbol == "<>") {
        return fold("not", {compare(symbol == "not in" ? "in" : "==", left, right)});
    }
    if ((symbol == "<=" && is_set_literal(left, right)) ||
        (symbol == ">=" && is_set_literal(right, left))) {
        return symbol == "<=" ? subset(left, right) : subset(right, left);
    }
    if (symbol != "==" && symbol != "is") {
        return fold(symbol, {left, right});
    }
    for (const Term& idiom : {equality_idiom(left, right), equality_idiom(right, left)}) {
        if (idiom) {
            return idiom;
        }
    }
    return fold("==", {left, right});
}

Term approximately(const Term& expected, const Call& call) {
    Term absolute = first_of(call, {"abs", "abs_tol", "atol", "delta"});
    Term relative = first_of(call, {"rel", "rel_tol", "rtol"});
    if (const Term places = first_of(call, {"places", "decimal"})) {
        absolute = fold("/", {make_number(0.5), fold("**", {make_number(10), places})});
    }
    if (!absolute && !relative) {
        relative = make_number(default_relative_tolerance);
    }
    const Term magnitude = make_number(std::abs(number_of(expected).value_or(1)));
    const Term scaled = relative ? fold("*", {relative, magnitude}) : absolute;
    return fold(op::approximately, {expected, absolute ? fold("max", {absolute, scaled}) : scaled});
}

Term subset(const Term& part, const Term& whole) {
    if (!has_form(part, Form::list)) {
        return fold("<=", {part, whole});
    }
    Terms conditions;
    for (const Term& element : part->operands) {
        conditions.push_back(fold("in", {element, whole}));
    }
    return fold(op::all, {make_list(conditions)});
}

}  // namespace specgate::inline assertions::reading::python
