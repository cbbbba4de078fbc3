// Which old assertions each new one has already answered, so that none pays twice.
#pragma once

#include <map>

#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

class Uses {
public:
    void add(const Assertion& after, const AssertionMatch& match) {
        matches_.emplace(&after, match);
    }

    bool is_fresh(const Assertion& after) const { return !matches_.contains(&after); }

    // One new assertion may uphold several old ones, but not the same check on two occasions.
    bool is_spent_for(const Assertion& after, const AssertionMatch& match) const;

    // A second copy of a row that was kept is no stand-in for a row that was not.
    bool repeats_kept_assertion(const Assertion& after, const Test& test) const;

private:
    std::multimap<const Assertion*, AssertionMatch> matches_;
};

// Whether a test hands many cases to one helper, and has already handed it this one.
bool is_repeated_case(const Assertion& assertion, const Test& test);

}  // namespace specgate::inline loosening
