// Finds what became of each old test, assertion and wait, across the whole change.
#pragma once

#include <map>
#include <vector>

#include "assertions/model/suite.h"
#include "loosening/finding/api_change.h"

namespace specgate::inline loosening {

// A test that is gone has no entry. Tests that were merged share a successor.
using Successors = std::map<const Test*, const Test*>;

Successors find_successors(const Suite& base, const Suite& head);

// Equal for two tests that make the same calls and the same assertions, in the same setting.
Hash fingerprint_of(const Test& test);

// An old assertion that no new one plainly upholds.
struct AssertionMatch {
    const Test* test = nullptr;
    const Assertion* before = nullptr;
    const Test* successor = nullptr;   // Null if the test is gone.
    const Assertion* after = nullptr;  // What took its place in the successor, if anything did.
    bool is_remnant = false;           // What took its place checks something else, and less.
};

// Whether the assertion itself is still there, in another form.
inline bool is_edited(const AssertionMatch& match) {
    return match.after != nullptr && !match.is_remnant;
}

// For each test of base, the tests of head that make its assertions now.
using Heirs = std::map<const Test*, std::vector<const Test*>>;

struct Matching {
    std::vector<AssertionMatch> matches;
    Heirs heirs;
    Successors successors;

    // For each new or edited test, the assertions that took no old one's place.
    std::map<const Test*, std::vector<const Assertion*>> unused;
};

Matching match_assertions(const SuiteChange& change, const Successors& successors,
                          const ApiChanges& apis);

// The timeouts, sleeps and polling loops that now allow more time, as matches of their bounds.
std::vector<AssertionMatch> find_longer_waits(const Successors& successors);

}  // namespace specgate::inline loosening
