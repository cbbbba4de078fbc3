#include "assertions/model/comparisons.h"

#include <algorithm>
#include <limits>

#include "assertions/model/folding.h"
#include "assertions/model/known_truth.h"

namespace specgate::inline assertions {
namespace {

// How surely a term is the measured side of a comparison.
int rank_as_subject(const Term& term) {
    const auto is_measured = [](const Term& part) {
        return is_request(part) || is_operation(part, op::duration);
    };
    if (term->literal || is_operation(term, op::wildcard)) {
        return 0;
    }
    if (number_of(term) || has_form(term, Form::constant) || has_form(term, Form::list) ||
        has_form(term, Form::map)) {
        return 1;
    }
    if (find_part(term, is_measured)) {
        return 4;
    }
    return has_form(linear_form_of(term).base, Form::name) ? 2 : 3;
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
    if (!has_form(term, Form::list) || term->operands.empty()) {
        return term;
    }
    double version = 0;
    double weight = 1;
    for (const Term& part : term->operands) {
        if (!has_form(part, Form::number)) {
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

}  // namespace

Claim equality(const Term& left, const Term& right) {
    const bool are_tuples = has_form(left, Form::list) && has_form(right, Form::list) &&
                            !left->operands.empty() &&
                            left->operands.size() == right->operands.size();
    if (are_tuples) {
        std::vector<Claim> parts(left->operands.size());
        std::ranges::transform(left->operands, right->operands, parts.begin(), equality);
        return all_of(parts);
    }
    Claim claim = comparison(Relation::equal, left, right);
    if (is_operation(claim.subject, "//") && has_form(claim.expected, Form::number)) {
        const Terms& division = claim.subject->operands;
        const Term first = fold("*", {claim.expected, division[1]});
        return within(division[0], first, fold("+", {first, division[1]}));
    }
    return claim;
}

Claim membership(const Term& value, const Term& collection) {
    if (is_operation(collection, op::range)) {
        return within(value, collection->operands[0], collection->operands[1]);
    }
    if (!has_form(collection, Form::list) || collection->operands.empty()) {
        const bool is_set = is_operation(collection, "set");
        return settled({Relation::contains, is_set ? collection->operands[0] : collection, value});
    }
    std::vector<Claim> parts;
    for (const Term& element : collection->operands) {
        parts.push_back(equality(value, element));
    }
    return any_of(parts);
}

Claim closeness(const Term& value, const Term& expected, const Term& tolerance) {
    Claim claim{Relation::near, value, expected};
    claim.tolerance = number_of(tolerance).value_or(std::numeric_limits<double>::infinity());
    return rank_as_subject(expected) > rank_as_subject(value) ? mirror_of(claim) : claim;
}

Claim bound(Relation relation, const Term& left, const Term& right) {
    Claim claim = comparison(relation, left, right);
    // `abs(x - y) <= t` is how one writes `near` by hand.
    const bool is_distance = is_operation(claim.subject, "abs") && !claim.negated &&
                             is_operation(claim.subject->operands[0], "-");
    if (!is_distance || !number_of(claim.expected)) {
        return claim;
    }
    const Terms& sides = claim.subject->operands[0]->operands;
    return closeness(sides[0], sides[1], claim.expected);
}

}  // namespace specgate::inline assertions
