#include "assertions/model/normal_form.h"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>

#include "assertions/model/choices.h"
#include "assertions/model/folding.h"
#include "assertions/model/implication.h"
#include "assertions/model/lists.h"
#include "assertions/model/rounds.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions {
namespace {

// How surely a term is the measured side of a comparison.
int rank_as_subject(const Term& term) {
    if (term->literal || is_operation(term, op::wildcard)) {
        return 0;
    }
    if (number_of(term) || has_form(term, Form::constant) || is_collection(term)) {
        return 1;
    }
    if (find_part(term, is_request) || holds_operation(term, op::duration)) {
        return 4;
    }
    return is_name(linear_form_of(term).base) ? 2 : 3;
}

// `2 * x + 1 < 7` is `x < 3`.
Claim without_arithmetic(Claim claim) {
    const Linear measured = linear_form_of(claim.subject);
    if (!measured.base) {
        claim.subject = make_number(measured.offset);
        return claim;
    }
    if (same(measured.base, claim.subject) || !number_of(claim.expected)) {
        return claim;
    }
    if (measured.scale < 0) {
        const Term expected = claim.expected;
        claim = mirror_of(claim);
        claim.expected = expected;
    }
    const Term shifted = fold("-", {claim.expected, make_number(measured.offset)});
    claim.subject = measured.base;
    claim.expected = fold("/", {shifted, make_number(measured.scale)});
    return claim;
}

// The version (3, 10) as the number 3.010, so that versions compare like any other bound.
Term as_version(const Term& term) {
    if (!is_list(term) || term->operands.empty()) {
        return term;
    }
    double version = 0;
    double weight = 1;
    for (const Term& part : term->operands) {
        if (!is_number(part)) {
            return term;
        }
        version += part->number * weight;
        weight /= 1000;
    }
    return make_number(rounded(version));
}

Claim comparison(Relation relation, const Term& left, const Term& right) {
    Claim claim{relation, left, right};
    if (rank_as_subject(right) > rank_as_subject(left)) {
        claim = mirror_of(claim);
    }
    if (is_bound(claim)) {
        claim.expected = as_version(claim.expected);
    }
    return settled(without_arithmetic(claim));
}

Claim within(const Term& value, const Term& first, const Term& end) {
    return all_of({negation_of(comparison(Relation::below, value, first)),
                   comparison(Relation::below, value, end)});
}

// The two texts of `strcmp(a, b)` or `a.compare("b")`, which is zero if they are equal. None for
// any other term, and where both are known, since the function itself is then under test.
Terms texts_ordered_by(const Term& term) {
    if (!is_call(term)) {
        return {};
    }
    const Terms& operands = term->operands;
    const Term& callee = operands[0];
    Terms texts;
    if (operands.size() == 3 && is_listed(callee->text, "strcmp wcscmp CompareOrdinal")) {
        texts = {operands[1], operands[2]};
    } else if (operands.size() == 2 && is_member(callee) && callee->text == "compare" &&
               is_string(operands[1])) {
        texts = {callee->operands[0], operands[1]};
    }
    return std::ranges::all_of(texts, &TermNode::literal) ? Terms{} : texts;
}

Claim equality(const Term& left, const Term& right) {
    const bool are_tuples = is_list(left) && is_list(right) && !left->operands.empty() &&
                            left->operands.size() == right->operands.size();
    if (are_tuples) {
        std::vector<Claim> parts(left->operands.size());
        std::ranges::transform(left->operands, right->operands, parts.begin(), equality);
        return all_of(parts);
    }
    Claim claim = comparison(Relation::equal, left, right);
    if (const Terms texts = texts_ordered_by(claim.subject);
        !texts.empty() && number_of(claim.expected) == 0) {
        return equality(texts[0], texts[1]);
    }
    if (is_operation(claim.subject, "//") && is_number(claim.expected)) {
        const Terms& division = claim.subject->operands;
        const Term first = fold("*", {claim.expected, division[1]});
        return within(division[0], first, fold("+", {first, division[1]}));
    }
    return claim;
}

Claim membership(const Term& value, const Term& container) {
    // To look for a known value is to ask what the code has put into the container.
    const Term collection = value->literal ? container : choices_in(container);
    if (is_operation(collection, op::range)) {
        return within(value, collection->operands[0], collection->operands[1]);
    }
    if (!is_list(collection) || collection->operands.empty()) {
        const bool is_set = is_operation(collection, "set");
        return settled({Relation::contains, is_set ? collection->operands[0] : collection, value});
    }
    const auto equals_value = [&](const Term& element) { return equality(value, element); };
    return any_of(transformed(collection->operands, equals_value));
}

// Whether a term is `collection.method(value)`, for one of the methods.
bool searches_by(const Term& term, std::string_view methods) {
    return is_call(term) && term->operands.size() == 2 && is_member(term->operands[0]) &&
           is_listed(plain_name(term->operands[0]->text), methods);
}

Claim success_of(const Term& search) {
    return membership(search->operands[1], search->operands[0]->operands[0]);
}

Claim closeness(const Term& value, const Term& expected, const Term& tolerance) {
    Claim claim{Relation::near, value, expected};
    claim.tolerance = number_of(tolerance).value_or(std::numeric_limits<double>::infinity());
    return rank_as_subject(expected) > rank_as_subject(value) ? mirror_of(claim) : claim;
}

// `relation` is `below` or `at_most`.
template <Relation relation>
Claim bound(const Term& left, const Term& right) {
    Claim claim = comparison(relation, left, right);
    // `indexOf(x) < 0` and `indexOf(x) <= -1` say that there is no `x`.
    const double none = claim.relation == Relation::below ? 0 : -1;
    if (searches_by(claim.subject, "indexof") && number_of(claim.expected) == none) {
        return claim.negated ? success_of(claim.subject) : negation_of(success_of(claim.subject));
    }
    // `abs(x - y) <= t` is how one writes `near` by hand.
    const bool is_distance = is_operation(claim.subject, "abs") && !claim.negated &&
                             is_operation(claim.subject->operands[0], "-");
    if (!is_distance || !number_of(claim.expected)) {
        return claim;
    }
    const Terms& sides = claim.subject->operands[0]->operands;
    return closeness(sides[0], sides[1], claim.expected);
}

// A stand-in that fails the claim changes nothing: the claim is on the value itself.
Claim without_fallback(const Claim& claim) {
    if (!is_operation(claim.subject, op::fallback)) {
        return claim;
    }
    const Terms& fallback = claim.subject->operands;
    const Claim on_stand_in = settled(with_subject(claim, claim.subject, fallback[1]));
    const bool is_harmless =
        on_stand_in.relation == Relation::never ||
        (!claim.negated && is_null(fallback[1]) && on_stand_in.relation != Relation::always);
    return is_harmless ? with_subject(claim, claim.subject, fallback[0]) : claim;
}

// One claim for each type in a list of them.
template <Relation relation>
Claim one_of_types(const Term& subject, const Term& types) {
    const auto is_of = [&](const Term& type) { return Claim{relation, subject, type}; };
    return any_of(transformed(one_or_many(types), is_of));
}

Claim read(const Term& condition);

// A branch repeats its condition, so choices within conditions would double at every level.
bool is_plain_choice(const Term& term) {
    return is_operation(term, op::choice) && !holds_operation(term->operands[0], op::choice);
}

Claim branch(const Claim& condition, const Claim& taken, const Claim& other) {
    if (taken.relation == Relation::always) {
        return any_of({condition, other});
    }
    return any_of({all_of({condition, taken}), all_of({negation_of(condition), other})});
}

// To collect failures and find none is to assert that none happened.
std::optional<Claim> emptiness_of(const Term& collection) {
    const Terms& operands = collection->operands;
    if (is_operation(collection, op::each) && !operands[1]->literal) {
        return negation_of(read(operands[1]));
    }
    if (is_operation(collection, op::grown) || is_list(collection)) {
        return constant_claim(is_list(collection) && operands.empty());
    }
    if (!is_plain_choice(collection)) {
        return std::nullopt;
    }
    const std::optional<Claim> taken = emptiness_of(operands[1]);
    const std::optional<Claim> other = emptiness_of(operands[2]);
    return taken && other ? std::optional(branch(read(operands[0]), *taken, *other)) : std::nullopt;
}

// The collection that a claim demands to be empty, if that is what it does.
Term find_emptied(const Claim& claim) {
    if (claim.relation == Relation::truthy && claim.negated) {
        return claim.subject;
    }
    if (!is_exact(claim)) {
        return nullptr;
    }
    if (is_operation(claim.subject, op::length) && same(claim.expected, make_number(0))) {
        return claim.subject->operands[0];
    }
    return same(claim.expected, make_list({})) ? claim.subject : nullptr;
}

Claim read_quantifier(const Term& condition) {
    const Term& collection = condition->operands[0];
    if (is_list(collection) && !collection->operands.empty()) {
        const std::vector<Claim> parts = transformed(collection->operands, read);
        return condition->text == op::all ? all_of(parts) : any_of(parts);
    }
    if (condition->text == op::all && is_operation(collection, op::each)) {
        return any_of({read(collection->operands[0]), negation_of(read(collection->operands[1]))});
    }
    return {Relation::truthy, condition};
}

Claim read_negation(const Term& condition) {
    if (is_operation(condition, op::any) && is_operation(condition->operands[0], op::each)) {
        const Terms& each = condition->operands[0]->operands;
        return negation_of(all_of({read(each[0]), read(each[1])}));
    }
    return negation_of(read(condition));
}

using Reader = Claim (*)(const Term& left, const Term& right);

template <Relation relation>
Claim plain(const Term& subject, const Term& expected) {
    return settled({relation, subject, expected});
}

template <Reader reader>
Claim opposite(const Term& left, const Term& right) {
    return negation_of(reader(left, right));
}

const std::map<std::string_view, Reader> binary_readers = {
    {"==", equality},
    {"!=", opposite<equality>},
    {"<", bound<Relation::below>},
    {"<=", bound<Relation::at_most>},
    {">", opposite<bound<Relation::at_most>>},
    {">=", opposite<bound<Relation::below>>},
    {"in", membership},
    {op::starts_with, plain<Relation::starts_with>},
    {op::ends_with, plain<Relation::ends_with>},
    {op::matches, plain<Relation::matches>},
    {op::instance_of, one_of_types<Relation::instance_of>},
    {op::raises, one_of_types<Relation::raises>},
};

Claim read(const Term& condition) {
    const Terms& operands = condition->operands;
    if (is_operation(condition, "not")) {
        return read_negation(operands[0]);
    }
    if (is_operation(condition, "and") || is_operation(condition, "or")) {
        return (condition->text == "and" ? all_of : any_of)(transformed(operands, read));
    }
    if (is_operation(condition, op::all) || is_operation(condition, op::any)) {
        return read_quantifier(condition);
    }
    if (is_operation(condition, op::near)) {
        return closeness(operands[0], operands[1], operands[2]);
    }
    if (is_plain_choice(condition) && !emptiness_of(condition)) {
        return branch(read(operands[0]), read(operands[1]), read(operands[2]));
    }
    if (is_operation(condition, op::length)) {
        return read(operands[0]);
    }
    if (!texts_ordered_by(condition).empty()) {
        return negation_of(equality(condition, make_number(0)));
    }
    if (searches_by(condition, "count") &&
        is_list(choices_in(condition->operands[0]->operands[0]))) {
        return success_of(condition);
    }
    const auto reader = binary_readers.find(condition->text);
    if (has_form(condition, Form::operation) && reader != binary_readers.end()) {
        return reader->second(operands[0], operands[1]);
    }
    return settled({Relation::truthy, condition});
}

Claim simplified(const Claim& claim) {
    if (is_compound(claim)) {
        const std::vector<Claim> parts = transformed(claim.parts, simplified);
        return claim.relation == Relation::all_of ? all_of(parts) : any_of(parts);
    }
    const Term emptied = find_emptied(claim);
    const bool is_collected = is_operation(emptied, op::each) || is_operation(emptied, op::choice);
    return is_collected ? emptiness_of(emptied).value_or(claim) : without_fallback(claim);
}

}  // namespace

Claim claim_of(const Term& condition) {
    return simplified(read(condition));
}

}  // namespace specgate::inline assertions
