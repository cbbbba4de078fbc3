// The matchers for what a call did: its errors, the calls that it made, its response.
#include "assertions/frameworks/conditions.h"
#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/responses.h"
#include "assertions/frameworks/statuses.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading {

namespace conditions {
namespace {

// What one argument of `toThrow` says about the error.
Term error_condition(const Check& check, const Term& wanted) {
    const Term error = thrown_by(check.subject);
    if (is_operation(wanted, "regex") || is_text(wanted)) {
        return match({check.language, check.name, message_of(error), {wanted}}, {});
    }
    if (has_form(wanted, Form::map)) {
        return subset({check.language, check.name, error, {wanted}}, {});
    }
    const Call construction = call_in(wanted);
    const Term is_raised = raises(error, construction.callee);
    return construction.argument(0)
               ? fold("and", {is_raised, error_condition(check, construction.argument(0))})
               : is_raised;
}

}  // namespace

Term raise(const Check& check, std::string_view symbol) {
    Term condition = raises(check.subject, nullptr);
    if (symbol == "not") {
        return fold("not", {condition});
    }
    for (size_t index = 0; index < check.arguments.size(); ++index) {
        const Term part = error_condition(check, check.arguments[index]);
        condition =
            index == 0 && is_operation(part, op::raises) ? part : fold("and", {condition, part});
    }
    return condition;
}

Term message(const Check& check, std::string_view symbol) {
    const Term text = message_of(check.subject);
    return symbol == "equal" ? equals(text, check.arguments[0], check.language)
                             : fold("in", {check.arguments[0], text});
}

Term times_called(const Check& check, std::string_view symbol) {
    const Term count = make_member(check.subject, "call_count");
    return check.arguments.empty() ? fold(symbol, {count, make_number(1)})
                                   : equals(count, check.arguments[0], check.language);
}

Term called_with(const Check& check, std::string_view /*symbol*/) {
    const Term count = make_member(check.subject, "call_count");
    const Term times = fold(has_word(check.name, {"once"}) ? "==" : ">=", {count, make_number(1)});
    return fold("and", {times, equals(make_member(check.subject, "call_args"),
                                      make_list(check.arguments), check.language)});
}

Term status(const Check& check, std::string_view /*symbol*/) {
    const Term actual = response_part(check.subject, "status", check.language);
    const Term& wanted = check.arguments[0];
    if (!has_form(wanted, Form::text)) {
        return equals(actual, wanted, check.language);
    }
    const Term number = status_called(wanted->text);
    return number ? fold("==", {actual, number}) : status_class_called(wanted->text, actual);
}

Term header(const Check& check, std::string_view /*symbol*/) {
    const Term value = header_of(check.subject, check.arguments[0]);
    if (check.arguments.size() == 1) {
        return fold("!=", {value, make_null()});
    }
    const Check on_value{check.language, check.name, value, {check.arguments[1]}};
    return is_operation(check.arguments[1], "regex") ? match(on_value, {}) : equal(on_value, {});
}

}  // namespace conditions

}  // namespace specgate::inline assertions::reading
