#include "assertions/frameworks/unknown_matchers.h"

#include <fmt/format.h>

#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading {
namespace {

std::string_view comparison_named_by(std::string_view words) {
    if (has_word(words, {"least", "min", "minimum", "greater", "above", "more", "larger", "longer",
                         "slower"})) {
        return ">=";
    }
    const bool is_upper = has_word(
        words, {"within",  "fast",    "faster", "quick",     "less", "below",   "under",
                "max",     "maximum", "most",   "latency",   "time", "timeout", "tolerance",
                "tol",     "atol",    "rtol",   "delta",     "eps",  "epsilon", "smaller",
                "shorter", "limit",   "budget", "threshold", "fewer"});
    return is_upper ? "<=" : "==";
}

Term aspect_of(std::string_view matcher, std::string_view aspect, const Terms& checked) {
    return Call{make_name(fmt::format("{}{} {}", unknown_matcher, plain_name(matcher), aspect)),
                checked}
        .as_term();
}

Term argument_condition(const Term& subject, std::string_view words, const Term& value) {
    const bool is_choice =
        has_form(value, Form::list) && has_word(words, {"in", "any", "one", "status", "statuses"});
    if (is_choice || (has_form(value, Form::number) && has_word(words, {"status"}))) {
        return fold("in", {subject, is_choice ? value : make_list({value})});
    }
    return fold(number_of(value) ? comparison_named_by(words) : "==", {subject, value});
}

}  // namespace

Term unknown_condition(std::string_view name, const Terms& checked, const Terms& arguments) {
    Term condition = aspect_of(name, "", checked);
    const auto add = [&](std::string_view aspect, std::string_view words, const Term& value) {
        condition = fold(
            "and", {condition, argument_condition(aspect_of(name, aspect, checked), words, value)});
    };
    for (size_t index = 0; index < arguments.size(); ++index) {
        const Term& argument = arguments[index];
        if (has_form(argument, Form::keyword)) {
            add(argument->text, argument->text, argument->operands[0]);
        } else if (has_form(argument, Form::map)) {
            for (const Term& entry : argument->operands) {
                const std::string key = fold_item(entry, make_number(0))->text;
                add(key, key, fold_item(entry, make_number(1)));
            }
        } else if (index == 0 || !has_form(argument, Form::text)) {
            // Later texts are most often messages.
            add(std::to_string(index), name, argument);
        }
    }
    return condition;
}

}  // namespace specgate::inline assertions::reading
