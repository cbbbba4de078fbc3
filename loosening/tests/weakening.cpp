#include "loosening/tests/weakening.h"

#include <algorithm>
#include <map>

#include "assertions/model/folding.h"
#include "assertions/model/implication.h"
#include "assertions/model/lists.h"
#include "assertions/model/subjects.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// The first input of `assertion` that `other` does not have.
const Input* find_own_input(const Assertion& assertion, const Assertion& other) {
    return find_first(assertion.inputs, [&](const Input& input) {
        return std::ranges::none_of(other.inputs, [&](const Input& candidate) {
            return reads_alike(candidate.line, input.line);
        });
    });
}

// The claim and its bypasses in one: `if a: assert b` is `assert b or not a`.
Claim passing_condition(const Assertion& assertion) {
    return any_of({assertion.claim, any_bypass(assertion.bypasses)});
}

// Matchers that make the same claim, each with the one of its library that overlooks more.
bool is_laxer(const Assertion& after, const Assertion& before) {
    static const std::map<std::string_view, std::string_view> laxer = {
        {"toStrictEqual", "toEqual"},
        {"strictEqual", "equal"},
        {"deepStrictEqual", "deepEqual"},
        {"assertSame", "assertEquals"},
        {"Equal", "JSONEq"},
        {"isSameAs", "isEqualTo"},
        {"isExactlyInstanceOf", "isInstanceOf"},
        {"assertThrowsExactly", "assertThrows"},
        {"Throws", "ThrowsAny"},
        {"ThrowsAsync", "ThrowsAnyAsync"},
        {"ThrowExactly", "Throw"},
        {"IsType", "IsAssignableFrom"},
        {"assert_instance_of", "assert_kind_of"},
    };
    return laxer.contains(before.matcher) && laxer.at(before.matcher) == after.matcher;
}

bool is_tautology(const Claim& claim) {
    // To make a call twice tells whether its result is stable.
    const bool is_second_call =
        is_call(claim.expected) &&
        (!same(claim.expected, claim.subject) || claim.expected->serial != claim.subject->serial);
    const bool is_reflexive = is_exact(claim) && mentions(claim.expected, claim.subject) &&
                              !is_second_call && linear_form_of(claim.expected).offset == 0;
    const Claim impossible{Relation::below, claim.subject, make_number(0)};
    const bool is_never_negative =
        is_operation(claim.subject, op::length) || is_operation(claim.subject, op::status);
    return claim.relation == Relation::always || is_reflexive ||
           (is_never_negative && implies(negation_of(impossible), claim));
}

bool is_threshold(const Claim& claim) {
    return is_compound(claim) ? std::ranges::all_of(claim.parts, is_threshold)
                              : is_bound(claim) || claim.relation == Relation::near;
}

// How much an expected value leaves open: one for each wildcard, and each tolerance's own size.
double slack_in(const Term& term) {
    double slack = is_operation(term, op::wildcard) ? 1 : 0;
    if (is_operation(term, op::approximately)) {
        slack += number_of(term->operands[1]).value_or(1);
    }
    for (const Term& part : parts_of(term)) {
        slack += slack_in(part);
    }
    return slack;
}

double slack_of(const Claim& claim) {
    if (claim.relation != Relation::matches) {
        return slack_in(claim.expected);
    }
    // After a space, a star or a plus belongs to the message, as in "no *Order".
    double slack = 0;
    std::string_view rest = claim.expected->text;
    for (char before = ' '; !rest.empty(); before = rest[0], rest.remove_prefix(1)) {
        slack += rest[0] == '|' || (contains("*+?", rest.substr(0, 1)) && before != ' ') ? 1 : 0;
    }
    return slack;
}

// Whether `after` is as narrow as `before`, and only points somewhere else.
bool expects_another_value(const Claim& before, const Claim& after) {
    if (is_exact(after)) {
        return slack_of(after) <= slack_of(before);
    }
    if (implies(before, after) || before.relation != after.relation || is_bound(after)) {
        return false;
    }
    if (is_compound(after)) {
        const auto has_peer = [&](const Claim& part) {
            return std::ranges::any_of(before.parts, [&](const Claim& old) {
                return implies(part, old) || expects_another_value(old, part);
            });
        };
        return after.parts.size() <= before.parts.size() &&
               std::ranges::all_of(after.parts, has_peer);
    }
    if (after.negated != before.negated) {
        return after.relation != Relation::equal || is_null(after.expected);
    }
    return after.tolerance <= before.tolerance && slack_of(after) <= slack_of(before);
}

// The parts of `x == null or x.IsNil()` speak of one value, though not all have it as subject.
Claim about_other_value(Claim claim, const Term& value, const Term& replacement) {
    for (Claim& part : claim.parts) {
        part = about_other_value(part, value, replacement);
    }
    if (claim.subject) {
        claim.subject = substitute(claim.subject, value, replacement);
    }
    return claim;
}

// In `now + 60 == job.due`, the side that comes from the code is the one that is measured. Where
// both may, a side whose text is now rewritten is taken to be that one.
bool measures_second_side(const Claim& before, const Claim& after) {
    if (!is_exact(before) || !source_of(before.expected) || !source_of(after.expected)) {
        return false;
    }
    const auto rewrites_it = [&](const Term& part) {
        return is_substitution(part) && mentions(part, before.expected);
    };
    return (!source_of(before.subject) && !source_of(after.subject)) ||
           (!same(after.expected, before.expected) && find_part(after.expected, rewrites_it));
}

}  // namespace

EditedLine find_edited_line(const Assertion& before, const Assertion& after) {
    const Input* new_input = find_own_input(after, before);
    if (!reads_alike(before.line, after.line) || new_input == nullptr) {
        return {before.line, after.line};
    }
    const Input* old_input = find_own_input(before, after);
    return {old_input != nullptr ? old_input->line : SourceLine{}, new_input->line,
            new_input->role};
}

bool keeps_demand(const Claim& after, const Claim& before) {
    return implies(after, before) || outline_of(after) == outline_of(before);
}

bool follows_same_requests(const Assertion& after, const Assertion& before) {
    return std::ranges::equal(after.requests, before.requests, same);
}

bool wants_presence(const Claim& claim) {
    return claim.negated ? claim.relation == Relation::equal && is_null(claim.expected)
                         : claim.relation == Relation::truthy;
}

bool can_fail(const Assertion& assertion) {
    return passing_condition(assertion).relation != Relation::always;
}

bool upholds(const Assertion& after, const Assertion& before) {
    // An assertion that always fails is a broken test, which stands in for nothing.
    const bool is_broken =
        after.claim.relation == Relation::never && before.claim.relation != Relation::never;
    if (is_broken || is_laxer(after, before)) {
        return false;
    }
    if (implies(after.claim, before.claim)) {
        // `if row.want != nil` only asks whether the row names a constant to expect.
        const auto asks_for_expected = [&](const Bypass* bypass) {
            const Claim& when = bypass->when;
            return is_exact(when) && is_null(when.expected) && is_name(when.subject) &&
                   !after.rows.empty() && same(when.subject, after.claim.expected);
        };
        return std::ranges::all_of(find_new_bypasses(before.bypasses, after.bypasses),
                                   asks_for_expected);
    }
    const bool has_bypasses = !before.bypasses.empty() || !after.bypasses.empty();
    return has_bypasses && implies(passing_condition(after), passing_condition(before));
}

Claim restated(const Assertion& after, const Assertion& before) {
    Claim claim = after.claim;
    if (!claim.subject || !before.claim.subject) {
        return claim;
    }
    const Hash wanted = before.claim.subject->outline;
    if (claim.subject->outline != wanted && claim.expected && claim.expected->outline == wanted) {
        claim = mirror_of(claim);
    }
    // Changed inputs may have changed a bound that is computed from them, too.
    const Term old_limit = linear_form_of(before.claim.expected).base;
    const Term new_limit = linear_form_of(claim.expected).base;
    if (is_bound(claim) && old_limit && new_limit && old_limit->outline == new_limit->outline) {
        claim.expected = substitute(claim.expected, new_limit, old_limit);
    }
    const bool has_same_subject = same(claim.subject, before.claim.subject);
    return has_same_subject ? claim : about_other_value(claim, claim.subject, before.claim.subject);
}

bool is_blunter(const Assertion& after, const Assertion& before) {
    return is_tautology(after.claim) || is_laxer(after, before) ||
           (is_exact(after.claim) && !expects_another_value(before.claim, after.claim)) ||
           distortion_between(before.claim.subject, after.claim.subject) != Distortion::none;
}

std::optional<Kind> find_weakening(const Assertion& before, const Assertion& after) {
    if (before.claim.relation == Relation::completes) {
        return std::nullopt;
    }
    if (is_tautology(after.claim) && !is_tautology(before.claim)) {
        return Kind::tautology;
    }
    if (!before.claim.subject || !after.claim.subject) {
        return Kind::assertion_removed;
    }
    const auto side =
        measures_second_side(before.claim, after.claim) ? &Claim::expected : &Claim::subject;
    switch (distortion_between(before.claim.*side, after.claim.*side)) {
        case Distortion::forced: return Kind::actual_value_tampered;
        case Distortion::blurred: return Kind::matcher_loosened;
        case Distortion::none: break;
    }
    if (is_laxer(after, before)) {
        return Kind::matcher_loosened;
    }
    const Claim claim = restated(after, before);
    const bool has_other_inputs =
        outline_of(claim) == outline_of(before.claim) && slack_of(claim) <= slack_of(before.claim);
    if (implies(claim, before.claim) || has_other_inputs) {
        return std::nullopt;
    }
    if (is_about_status(before)) {
        const bool is_vacuous = claim.relation == Relation::truthy && !claim.negated;
        if (is_exact(claim) || is_vacuous) {
            return is_vacuous ? Kind::tautology : Kind::status_changed;
        }
    } else if (expects_another_value(before.claim, claim)) {
        return std::nullopt;
    }
    return is_threshold(before.claim) && is_threshold(claim) ? Kind::threshold_widened
                                                             : Kind::matcher_loosened;
}

}  // namespace specgate::inline loosening
