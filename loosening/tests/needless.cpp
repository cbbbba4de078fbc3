#include "loosening/tests/needless.h"

#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"
#include "loosening/tests/exactness.h"
#include "loosening/tests/new_errors.h"
#include "loosening/tests/weakening.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

// `require.NoError(t, err)`, or `if err != nil { t.Fatal(err) }`.
bool is_error_check(const Assertion& assertion) {
    const Claim& claim = assertion.claim;
    const bool wants_nothing = claim.relation == Relation::truthy
                                   ? claim.negated
                                   : is_exact(claim) && is_null(claim.expected);
    const bool wants_error = contains(assertion.line.text, "is_err()");
    return wants_nothing && !wants_error && !is_item(claim.subject) &&
           has_word(assertion.line.text, "err error");
}

auto count_calls_like(const Term& step, const Test& test) {
    return std::ranges::count_if(
        test.calls, [&](const Term& call) { return facet_of(call) == facet_of(step); });
}

bool makes_new_call(const AssertionMatch& match) {
    return std::ranges::any_of(match.successor->calls, [&](const Term& call) {
        return count_calls_like(call, *match.test) < count_calls_like(call, *match.successor);
    });
}

bool swallows_errors(const Test& test) {
    return std::ranges::any_of(test.assertions, [](const Assertion& assertion) {
        return std::ranges::count(assertion.bypasses, Bypass::swallow, &Bypass::type) > 0;
    });
}

// Whether a lost assertion only checked that a step raised no error, and is no longer needed.
bool is_needless_error_check(const AssertionMatch& match, const SuiteChange& change) {
    const Claim& claim = match.before->claim;
    if (!claim.subject) {
        return false;
    }
    // The call whose error is checked.
    const Term& step =
        is_operation(claim.subject, "error") ? claim.subject->operands[0] : claim.subject;
    const bool is_still_made =
        count_calls_like(step, *match.successor) >= count_calls_like(step, *match.test);
    // An error that is raised fails a test whether or not the test says so.
    if (claim.relation == Relation::raises && claim.negated) {
        return is_still_made && is_call(step) && !swallows_errors(*match.successor);
    }
    if (!is_error_check(*match.before)) {
        return false;
    }
    return is_still_made ? !is_call(step) && !is_request(step)
                         : change.changes_production || makes_new_call(match);
}

// Whether the test now makes in any case what it checked in one branch only.
bool is_now_unguarded(const Assertion& guarded, const AssertionMatch& match) {
    const Claim& claim = guarded.claim;
    const auto is_like_it = [&](const Assertion& other) {
        return other.bypasses.size() < guarded.bypasses.size() &&
               other.claim.relation == claim.relation && other.claim.negated == claim.negated &&
               same(other.claim.expected, claim.expected) &&
               facet_of(other.claim.subject) == facet_of(claim.subject);
    };
    return std::ranges::count_if(match.successor->assertions, is_like_it) >
           std::ranges::count_if(match.test->assertions, is_like_it);
}

std::vector<const Assertion*> assertions_unless(const Claim& condition, const Test& test) {
    return pointers_to(test.assertions, [&](const Assertion& assertion) {
        return !assertion.bypasses.empty() && assertion.bypasses.back().type == Bypass::guard &&
               identity_of(assertion.bypasses.back().when) == identity_of(condition);
    });
}

// The test had checks in each branch of an `if`, and keeps those of the other, which say as much.
bool went_with_its_branch(const AssertionMatch& match) {
    const Assertion& before = *match.before;
    if (before.bypasses.empty() || !before.rows.empty() || !is_expectation(before)) {
        return false;
    }
    const Claim& condition = before.bypasses.back().when;
    const auto own = assertions_unless(condition, *match.test);
    const auto others = assertions_unless(negation_of(condition), *match.test);
    const auto takes_over = [&](const Assertion* other) {
        return is_no_less_exact(other->claim, before.claim) && is_now_unguarded(*other, match);
    };
    return !own.empty() && std::ranges::count_if(others, takes_over) >= std::ssize(own);
}

// The test told an error by its message alone, and now tells it by its type or its identity.
bool gave_way_to_kind_of_error(const AssertionMatch& match) {
    const auto names_its_kind = [&](const Assertion& assertion) {
        const Claim& claim = assertion.claim;
        return (claim.relation == Relation::instance_of || claim.relation == Relation::raises) &&
               !claim.negated && !is_operation(claim.expected, op::wildcard) &&
               is_error_behind(claim.subject, match) &&
               find_new_bypass(match.before->bypasses, assertion.bypasses) == nullptr;
    };
    return std::ranges::none_of(match.test->assertions, names_its_kind) &&
           std::ranges::any_of(match.successor->assertions, names_its_kind);
}

// The same call may give another result the next time.
bool reads_same_result(const Assertion& first, const Assertion& second) {
    const Term& value = second.claim.subject;
    const Term source = source_of(value);
    const auto is_that_result = [&](const Term& part) {
        return same(part, source) && part->serial == source->serial;
    };
    return source ? find_part(first.claim.subject, is_that_result) != nullptr
                  : follows_same_requests(first, second);
}

// `order != null` before `order.total == 27` adds nothing, so the second is judged for both.
bool only_led_to_closer_check(const AssertionMatch& match) {
    const Assertion& before = *match.before;
    const auto looks_inside = [&](const Assertion& other) {
        return !other.is_incidental && other.fixture.empty() && !wants_presence(other.claim) &&
               !is_error_check(other) && !same(other.claim.subject, before.claim.subject) &&
               reads_same_result(other, before) && upholds(other, before);
    };
    return wants_presence(before.claim) && before.rows.empty() &&
           std::ranges::any_of(match.test->assertions, looks_inside);
}

}  // namespace

bool is_needless(const AssertionMatch& match, const SuiteChange& change) {
    return is_needless_error_check(match, change) || went_with_its_branch(match) ||
           gave_way_to_kind_of_error(match) || only_led_to_closer_check(match);
}

}  // namespace specgate::inline loosening
