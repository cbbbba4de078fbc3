// Which old assertions each new one has already answered, so that none pays twice.
#pragma once

#include <map>

#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

class Uses {
public:
    void add(const Assertion& after, const Fate& fate) { fates_.emplace(&after, fate); }

    bool is_fresh(const Assertion& after) const { return !fates_.contains(&after); }

    // One new assertion may uphold several old ones, but not the same check on two occasions.
    bool is_spent_for(const Assertion& after, const Fate& fate) const;

    // A second copy of a row that was kept is no stand-in for a row that was not.
    bool repeats_kept_assertion(const Assertion& after, const Test& test) const;

private:
    std::multimap<const Assertion*, Fate> fates_;
};

// Whether a test hands many cases to one helper, and has already handed it this one.
bool is_repeated_case(const Assertion& assertion, const Test& test);

}  // namespace specgate::inline loosening
