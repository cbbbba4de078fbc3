// The matchers that look into a text, a list or a map.
#include "assertions/frameworks/conditions.h"
#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/members.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {

namespace conditions {
namespace {

// Matchers take their elements one by one or as a list, and some take a reason after them.
Terms elements_in(const Check& check) {
    const Term& first = check.arguments[0];
    if (has_form(first, Form::list)) {
        return first->operands;
    }
    const bool takes_one =
        !check.language.matchers_take_several_elements || check.name.starts_with("Contain");
    return takes_one ? Terms{first} : check.arguments;
}

Term holds_all(const Term& subject, const Term& part, const Language& language) {
    Term condition = make_boolean(true);
    for (const Term& entry : part->operands) {
        if (has_form(part, Form::list)) {
            condition = fold("and", {condition, fold("in", {entry, subject})});
        } else if (has_form(entry, Form::list)) {
            const Term field = field_of(subject, entry->operands[0], language);
            const Term& value = entry->operands[1];
            const bool is_nested = has_form(value, Form::map) && !value->operands.empty();
            condition = fold("and", {condition, is_nested ? holds_all(field, value, language)
                                                          : equals(field, value, language)});
        }
    }
    return condition;
}

}  // namespace

Term contain(const Check& check, std::string_view /*symbol*/) {
    const Term& first = check.arguments[0];
    if (has_form(first, Form::map) && !has_word(check.name, {"equal", "eql"})) {
        return holds_all(check.subject, first, check.language);
    }
    return holds_all(check.subject, make_list(elements_in(check)), check.language);
}

Term one_of(const Check& check, std::string_view /*symbol*/) {
    return fold("in", {check.subject, check.arguments.size() == 1 ? check.arguments[0]
                                                                  : make_list(check.arguments)});
}

Term elements(const Check& check, std::string_view symbol) {
    const bool is_whole = check.arguments.size() == 1 && (!check.arguments[0]->literal ||
                                                          has_form(check.arguments[0], Form::list));
    const Term expected = is_whole ? check.arguments[0] : make_list(check.arguments);
    if (symbol.empty() && check.name != "contain_exactly") {
        return fold("==", {check.subject, expected});
    }
    return fold("==", {fold("sorted", {check.subject}), fold("sorted", {expected})});
}

Term subset(const Check& check, std::string_view /*symbol*/) {
    const Term& part = check.arguments[0];
    return is_collection(part) ? holds_all(check.subject, part, check.language) : nullptr;
}

Term property(const Check& check, std::string_view /*symbol*/) {
    const Term& key = check.arguments[0];
    Term field = check.subject;
    const bool is_path = has_form(key, Form::text) && check.name == "toHaveProperty";
    for (const std::string& step : is_path ? split(key->text, '.') : std::vector<std::string>{}) {
        field = field_of(field, make_text(step), check.language);
    }
    field = is_path ? field : field_of(field, key, check.language);
    if (check.arguments.size() > 1 && !has_word(check.name, {"key"})) {
        return equals(field, check.arguments[1], check.language);
    }
    return has_form(field, Form::item) ? fold("in", {field->operands[1], field->operands[0]})
                                       : fold("!=", {field, make_null()});
}

Term keys(const Check& check, std::string_view /*symbol*/) {
    const Term& first = check.arguments[0];
    return holds_all(check.subject,
                     has_form(first, Form::list) ? first : make_list(check.arguments),
                     check.language);
}

Term length(const Check& check, std::string_view /*symbol*/) {
    return equals(fold(op::length, {check.subject}), check.arguments[0], check.language);
}

Term single(const Check& check, std::string_view /*symbol*/) {
    return fold("==", {fold(op::length, {check.subject}), make_number(1)});
}

}  // namespace conditions

}  // namespace specgate::inline assertions::reading
