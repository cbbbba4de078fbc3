// The matchers that compare one value.
#include <cmath>

#include "assertions/frameworks/conditions.h"
#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/responses.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading {

namespace conditions {
namespace {

Term negated_if(std::string_view symbol, const Term& condition) {
    return symbol == "not" ? fold("not", {condition}) : condition;
}

Term tolerance_of_digits(const Term& digits) {
    return make_number(rounded(std::pow(10, -number_of(digits).value_or(2)) / 2));
}

}  // namespace

Term equal(const Check& check, std::string_view /*symbol*/) {
    const Terms& arguments = check.arguments;
    if (arguments.size() > 1 && has_form(check.subject, Form::member) &&
        check.subject->text == "headers") {
        return equals(item_of(check.subject, arguments[0]), arguments[1], check.language);
    }
    // JUnit and NUnit take a tolerance last, and xUnit a number of digits.
    if (arguments.size() > 1 && has_form(arguments[1], Form::number) &&
        check.language.equality_takes_tolerance) {
        const bool is_digits = check.name == "Equal" && arguments[1]->number >= 1;
        return fold(op::near, {check.subject, arguments[0],
                               is_digits ? tolerance_of_digits(arguments[1]) : arguments[1]});
    }
    return equals(check.subject, arguments[0], check.language);
}

Term unequal(const Check& check, std::string_view /*symbol*/) {
    return fold("not", {equals(check.subject, check.arguments[0], check.language)});
}

Term boolean(const Check& check, std::string_view symbol) {
    return equals(check.subject, make_boolean(symbol == "true"), check.language);
}

Term truthy(const Check& check, std::string_view symbol) {
    return negated_if(symbol, check.subject);
}

Term null(const Check& check, std::string_view symbol) {
    return negated_if(symbol, fold("==", {check.subject, make_null()}));
}

Term empty(const Check& check, std::string_view /*symbol*/) {
    return is_empty(check.subject);
}

Term against_zero(const Check& check, std::string_view symbol) {
    return fold(symbol, {check.subject, make_number(0)});
}

Term anything(const Check& check, std::string_view /*symbol*/) {
    return check.language.anything_excludes_null ? null(check, "not") : make_boolean(true);
}

Term compare(const Check& check, std::string_view symbol) {
    return fold(symbol, {check.subject, check.arguments[0]});
}

Term between(const Check& check, std::string_view /*symbol*/) {
    return fold("and", {fold(">=", {check.subject, check.arguments[0]}),
                        fold("<=", {check.subject, check.arguments[1]})});
}

Term by_operator(const Check& check, std::string_view /*symbol*/) {
    const std::string& symbol = check.arguments[0]->text;
    return is_listed(symbol, "< <= > >= == !=") ? fold(symbol, {check.subject, check.arguments[1]})
                                                : nullptr;
}

Term close(const Check& check, std::string_view symbol) {
    const Term& expected = check.arguments[0];
    Term tolerance = check.arguments.size() > 1 ? check.arguments[1] : nullptr;
    if (check.name == "toBeCloseTo" || !tolerance) {
        return fold(op::near, {check.subject, expected, tolerance_of_digits(tolerance)});
    }
    // AssertJ wraps it: `within(0.1)`, `withPercentage(5)`.
    const Call wrapper = call_in(tolerance);
    tolerance = wrapper.argument(0) ? wrapper.argument(0) : tolerance;
    const double size = std::abs(number_of(expected).value_or(1));
    if (has_word(wrapper.name(), {"percentage"})) {
        tolerance = fold("*", {tolerance, make_number(size / 100)});
    } else if (symbol == "relative") {
        tolerance = fold("*", {tolerance, make_number(size)});
    }
    return fold(op::near, {check.subject, expected, tolerance});
}

Term match(const Check& check, std::string_view /*symbol*/) {
    const Term& pattern = check.arguments[0];
    if (is_collection(pattern)) {
        return equals(check.subject, pattern, check.language);
    }
    return fold(op::matches,
                {check.subject, is_operation(pattern, "regex") ? pattern->operands[0] : pattern});
}

Term instance(const Check& check, std::string_view /*symbol*/) {
    return is_instance(check.subject, check.arguments[0]);
}

}  // namespace conditions

}  // namespace specgate::inline assertions::reading
