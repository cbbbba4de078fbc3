// Finds the replacement of a lost assertion in another test than its own.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "loosening/production/production_diff.h"
#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

class OtherTests {
public:
    OtherTests(const Matching& matching, const ProductionDiff& diff);

    // A new assertion that reads its subject by the same name, and either contradicts the old one
    // or has taken over its job. Only the second needs to be `is_free`. Null if there is none.
    const Assertion* find_replacement(const AssertionMatch& match,
                                      const std::function<bool(const Assertion&)>& is_free) const;

private:
    bool contradicts(const Assertion& after, const Assertion& before) const;
    bool has_moved_to(const Assertion& after, const Assertion& before) const;
    bool is_reshuffled(const Assertion& after, const AssertionMatch& match) const;

    const ProductionDiff& diff_;
    std::map<std::string, std::vector<const Assertion*>> by_facet_;
    std::set<const Assertion*> flipped_in_place_;
    std::set<const Test*> look_alikes_;  // Renamed tests of base that share their successor.
};

}  // namespace specgate::inline loosening
