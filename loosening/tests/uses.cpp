#include "loosening/tests/uses.h"

#include <algorithm>

namespace specgate::inline loosening {

bool Uses::is_spent_for(const Assertion& after, const AssertionMatch& match) const {
    const auto [first, last] = matches_.equal_range(&after);
    return std::any_of(first, last, [&](const auto& use) {
        const AssertionMatch& other = use.second;
        return other.test == match.test && other.before->occasion != match.before->occasion &&
               same(other.before->claim.subject, match.before->claim.subject);
    });
}

bool Uses::repeats_kept_assertion(const Assertion& after, const Test& test) const {
    return std::ranges::any_of(test.assertions, [&](const Assertion& other) {
        if (other.occasion != after.occasion || other.line != after.line || &other == &after) {
            return false;
        }
        const auto use = matches_.find(&other);
        const bool is_kept = use != matches_.end() && use->second.after == nullptr;
        return is_kept && identity_of(other.claim) == identity_of(after.claim);
    });
}

bool is_repeated_case(const Assertion& assertion, const Test& test) {
    if (assertion.statement == assertion.line) {
        return false;
    }
    std::set<std::string_view> cases;
    bool is_repeat = false;
    for (const Assertion& other : test.assertions) {
        if (other.line == assertion.line) {
            cases.insert(other.statement.text);
            is_repeat = is_repeat || (other.statement.number < assertion.statement.number &&
                                      other.statement.text == assertion.statement.text &&
                                      identity_of(other.claim) == identity_of(assertion.claim));
        }
    }
    return is_repeat && cases.size() > 2;
}

}  // namespace specgate::inline loosening
