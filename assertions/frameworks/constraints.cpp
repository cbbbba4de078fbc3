#include "assertions/frameworks/constraints.h"

#include <algorithm>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/responses.h"
#include "assertions/frameworks/statuses.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "assertions/syntax/literals.h"

namespace specgate::inline assertions::reading {
namespace {

// Those that are matchers wherever they stand.
constexpr std::string_view composable =
    "anything any anystring anyint anylong anylist anymap isany eq is not equalto anyof allof "
    "oneof isoneof isin in greaterthan lessthan greaterthanorequalto lessthanorequalto gt lt ge "
    "le atleast atmost between closeto containsstring startswith endswith notnullvalue "
    "nullvalue hassize hasitem hasitems haskey instanceof isa emptystring empty everyitem "
    "matchespattern containsinanyorder akindof aninstanceof kindof hashincluding "
    "astringincluding astringmatching bea bewithin either both argthat";

bool is_matcher(const Term& term) {
    if (is_named(term, "anything") || (is_name(term) && term->text == "_")) {
        return true;
    }
    if (!is_call(term)) {
        return false;
    }
    const Call call = call_in(term);
    const bool is_static = !call.receiver() || has_word(call.receiver()->text, "matchers");
    return is_static ? is_listed(call.verb, composable)
                     : is_constraint_chain(term) ||
                           (is_listed(call.verb, "of or and") && is_matcher(call.receiver()));
}

bool holds_matcher(const Term& term) {
    return is_collection(term)
               ? !term->literal && std::ranges::any_of(term->operands, holds_matcher)
               : is_matcher(term);
}

Term equals_by_parts(const Term& subject, const Term& expected, const Language& language) {
    const auto size = static_cast<double>(expected->operands.size());
    Term condition = fold("==", {fold(op::length, {subject}), make_number(size)});
    size_t index = 0;
    for (const Term& entry : expected->operands) {
        const bool is_field = is_map(expected) && is_list(entry);
        const Term part =
            is_field ? field_of(subject, entry->operands[0], language) : item_at(subject, index++);
        condition =
            fold("and", {condition, equals(part, is_field ? entry->operands[1] : entry, language)});
    }
    return condition;
}

bool is_condition(const Term& term) {
    if (is_operation(term, "and") || is_operation(term, "or")) {
        return std::ranges::all_of(term->operands, is_condition);
    }
    return has_form(term, Form::operation) &&
           is_listed(term->text,
                     "== != < <= > >= in not instance_of matches starts_with ends_with all any");
}

// pytest's `approx(1.5)`, Catch2's `Approx(1.5).margin(0.1)`, and Kotest's `1.5 plusOrMinus 0.1`.
Term approximation(const Term& subject, const Term& expected) {
    if (is_operation(expected, op::approximately)) {
        return fold(op::near, {subject, expected->operands[0], expected->operands[1]});
    }
    const Call call = call_in(expected);
    if (!call.argument(0) || !is_listed(call.verb, "approx margin epsilon plusorminus")) {
        return nullptr;
    }
    if (call.verb == "approx" || !call.receiver()) {
        return fold(op::near, {subject, call.argument(0), make_number(1e-5)});
    }
    const Term centre =
        call.verb == "plusorminus" ? call.receiver() : call_in(call.receiver()).argument(0);
    return centre ? fold(op::near, {subject, centre, call.argument(0)}) : nullptr;
}

// The comparisons that say something else in a roundabout way.
Term roundabout_equality(const Term& subject, const Term& expected) {
    // A status line, such as "200 OK".
    if (is_operation(subject, op::status) && is_string(expected) &&
        read_number(expected->text) >= 100) {
        return fold("==", {subject, make_number(read_number(expected->text))});
    }
    const Call search = call_in(subject);
    if (number_of(expected) == -1 && search.receiver() && search.argument(0) &&
        is_listed(search.verb, "find indexof")) {
        return fold("not", {fold("in", {search.argument(0), search.receiver()})});
    }
    const bool names_type = is_string(expected) || is_name(expected) || is_namespace(expected);
    return is_operation(subject, "typeof") && names_type
               ? is_instance(subject->operands[0], expected)
               : approximation(subject, expected);
}

bool is_status_of_response(const Term& term) {
    return is_operation(term, op::status) && is_request(term->operands[0]);
}

}  // namespace

Term satisfies(const Term& subject, const Term& matcher, const Language& language) {
    // RSpec's `be < 5`.
    if (has_form(matcher, Form::operation) && mentions(matcher, make_name("be"))) {
        return substitute(matcher, make_name("be"), subject);
    }
    const bool is_chain = is_call(matcher) || is_name(matcher) || is_member(matcher);
    return is_chain ? read_constraint_chain(subject, matcher, language)
                    : equals(subject, matcher, language);
}

Term equals(const Term& subject, const Term& expected, const Language& language) {
    if (holds_matcher(expected)) {
        return is_matcher(expected) ? satisfies(subject, expected, language)
                                    : equals_by_parts(subject, expected, language);
    }
    const bool is_expected_first =
        has_form(subject, Form::boolean) || is_operation(subject, op::approximately);
    if (is_expected_first && !expected->literal && !is_operation(expected, op::approximately)) {
        return equals(expected, subject, language);
    }
    if (has_form(expected, Form::boolean) &&
        (!language.has_truthy_values || is_condition(subject))) {
        return expected->number != 0 ? subject : fold("not", {subject});
    }
    if (is_operation(subject, "difference") && same(expected, make_text(""))) {
        return is_empty(subject);
    }
    // Rust's `Err(error)`.
    if (is_operation(expected, "failure")) {
        return fold("and", {fold("==", {subject, make_null()}),
                            fold("==", {fold("error", {subject}), expected->operands[0]})});
    }
    if (same(expected, make_text("")) && !language.has_truthy_values) {
        return is_empty(subject);
    }
    if (const Term number = is_status_of_response(subject) ? status_meant_by(expected) : nullptr) {
        return fold("==", {subject, number});
    }
    if (is_status_of_response(expected) && !is_status_of_response(subject)) {
        return equals(expected, subject, language);
    }
    const Term meant = roundabout_equality(subject, expected);
    return meant ? meant : fold("==", {subject, expected});
}

Term matches_pattern(const Term& subject, const Term& pattern) {
    return fold(op::matches,
                {subject, is_operation(pattern, "regex") ? pattern->operands[0] : pattern});
}

Term equals_or_matches(const Term& subject, const Term& expected, const Language& language) {
    return is_operation(expected, "regex") ? matches_pattern(subject, expected)
                                           : equals(subject, expected, language);
}

Term is_empty(const Term& collection) {
    const Terms lengths = {fold(op::length, {collection}), make_number(0)};
    return fold("==", is_operation(collection, "difference") ? collection->operands : lengths);
}

Term is_subset(const Term& part, const Term& whole) {
    const Term& listed = is_operation(part, "set") ? part->operands[0] : part;
    if (!is_list(listed)) {
        return fold("<=", {part, whole});
    }
    const auto is_in_whole = [&](const Term& element) { return fold("in", {element, whole}); };
    return fold(op::all, {make_list(transformed(listed->operands, is_in_whole))});
}

bool is_constraint_chain(const Term& term) {
    if (is_member(term) && is_name(term->operands[0])) {
        return is_listed(term->operands[0]->text, "Is Has Does Throws Contains It Arg expect");
    }
    return (is_call(term) || is_member(term)) && is_constraint_chain(term->operands[0]);
}

}  // namespace specgate::inline assertions::reading
