#include "loosening/tests/other_tests.h"

#include "assertions/model/lists.h"
#include "assertions/model/subjects.h"
#include "loosening/tests/exactness.h"
#include "loosening/tests/weakening.h"

namespace specgate::inline loosening {

OtherTests::OtherTests(const Matching& matching, const ProductionDiff& diff) : diff_(diff) {
    for (const auto& [test, assertions] : matching.unused) {
        for (const Assertion* after : assertions) {
            by_facet_[facet_of(after->claim.subject)].push_back(after);
        }
    }
    for (const AssertionMatch& match : matching.matches) {
        if (is_edited(match) && is_flipped(*match.after, *match.before)) {
            by_facet_[facet_of(match.after->claim.subject)].push_back(match.after);
            flipped_in_place_.insert(match.after);
        }
    }
    std::map<const Test*, int> predecessors;
    for (const auto& [test, successor] : matching.successors) {
        ++predecessors[successor];
    }
    for (const auto& [test, successor] : matching.successors) {
        if (successor->name != test->name && predecessors.at(successor) > 1) {
            look_alikes_.insert(test);
        }
    }
}

const Assertion* OtherTests::find_replacement(
    const AssertionMatch& match, const std::function<bool(const Assertion&)>& is_free) const {
    const Assertion& before = *match.before;
    const auto* candidates = find_value(by_facet_, facet_of(before.claim.subject));
    if (candidates == nullptr || is_edited(match) || is_about_status(before)) {
        return nullptr;
    }
    for (const Assertion* after : *candidates) {
        if (!after->claim.subject) {
            continue;
        }
        const bool takes_over =
            is_free(*after) && (has_moved_to(*after, before) || is_reshuffled(*after, match));
        if ((takes_over || contradicts(*after, before)) && is_as_exact(*after, before)) {
            return after;
        }
    }
    return nullptr;
}

// A new test of a refusal is the opposite of an old one of a success, but has other inputs.
bool OtherTests::contradicts(const Assertion& after, const Assertion& before) const {
    const Claim& old = before.claim;
    const bool is_computed = old.expected && !old.expected->literal;
    const bool asks_the_same = same(after.claim.subject, old.subject) ||
                               (after.claim.subject->outline == old.subject->outline &&
                                (flipped_in_place_.contains(&after) || is_computed));
    return asks_the_same && is_flipped(after, before);
}

// The member that was checked has gone to another owner, and the check with it.
bool OtherTests::has_moved_to(const Assertion& after, const Assertion& before) const {
    return after.claim.subject->outline != before.claim.subject->outline &&
           diff_.edits_all({id_of_name(facet_of(before.claim.subject))}) &&
           keeps_demand(restated(after, before), before.claim);
}

// Several similar tests were replaced by several others, so which became which is a guess.
bool OtherTests::is_reshuffled(const Assertion& after, const AssertionMatch& match) const {
    return look_alikes_.contains(match.test) && after.line.file == match.before->line.file;
}

}  // namespace specgate::inline loosening
