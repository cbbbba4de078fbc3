// Finds what became of each old assertion, across the whole change.
#pragma once

#include <map>
#include <vector>

#include "assertions/model/suite.h"
#include "loosening/finding/api_change.h"
#include "loosening/tests/successors.h"

namespace specgate::inline loosening {

// An old assertion that no new one plainly upholds.
struct AssertionMatch {
    const Test* test = nullptr;
    const Assertion* before = nullptr;
    const Test* successor = nullptr;   // Null if the test is gone.
    const Assertion* after = nullptr;  // What took its place in the successor, if anything did.
    bool is_remnant = false;           // What took its place checks something else, and less.
};

// For each test of base, the tests of head that make its assertions now.
using Heirs = std::map<const Test*, std::vector<const Test*>>;

struct Matching {
    std::vector<AssertionMatch> matches;
    Heirs heirs;
    Successors successors;
};

Matching match_assertions(const SuiteChange& change, const std::vector<ApiChange>& apis);

}  // namespace specgate::inline loosening
