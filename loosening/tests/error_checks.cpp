#include "loosening/tests/error_checks.h"

#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "assertions/model/words.h"

namespace specgate::inline loosening {
namespace {

// `require.NoError(t, err)`, or `if err != nil { t.Fatal(err) }`.
bool is_error_check(const Assertion& assertion) {
    const Claim& claim = assertion.claim;
    const bool wants_nothing = claim.relation == Relation::truthy
                                   ? claim.negated
                                   : claim.relation == Relation::equal && !claim.negated &&
                                         has_form(claim.expected, Form::null);
    return wants_nothing && !has_form(claim.subject, Form::item) &&
           has_word(assertion.line.text, {"err", "error"});
}

// The call whose error is checked.
const Term& step_of(const Term& subject) {
    return is_operation(subject, "error") ? subject->operands[0] : subject;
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
        return std::ranges::find(assertion.bypasses, Bypass::swallow, &Bypass::type) !=
               assertion.bypasses.end();
    });
}

}  // namespace

bool is_needless(const AssertionMatch& match, const SuiteChange& change) {
    const Claim& claim = match.before->claim;
    if (!claim.subject) {
        return false;
    }
    const Term& step = step_of(claim.subject);
    const bool is_still_made =
        count_calls_like(step, *match.successor) >= count_calls_like(step, *match.test);
    // An error that is raised fails a test whether or not the test says so.
    if (claim.relation == Relation::raises && claim.negated) {
        return is_still_made && has_form(step, Form::call) && !swallows_errors(*match.successor);
    }
    if (!is_error_check(*match.before)) {
        return false;
    }
    return is_still_made ? !has_form(step, Form::call) && !is_request(step)
                         : change.changes_production || makes_new_call(match);
}

}  // namespace specgate::inline loosening
