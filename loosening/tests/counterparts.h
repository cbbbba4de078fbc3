// Which new assertions can take an old one's place: as its edited form, or several together.
#pragma once

#include <map>

#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

enum class Likeness {
    weakened_in_place,  // The same subject, with a weaker claim or a new bypass.
    same_subject,
    other_row,                // The same line, for a row that has new values.
    other_inputs,             // The same demand on a call whose inputs changed.
    other_inputs_and_values,  // Another demand on such a call.
    rewritten,                // The same demand on a subject that was renamed or is reached anew.
    same_facet,               // Another demand on such a subject.
    remnant,                  // A lesser check where the old one stood.
    same_test,                // For a test without assertions, anything that it now asserts.
};

struct Pairing {
    const SuiteChange& change;
    const ApiChanges& apis;
    const AssertionMatch& match;
    const Assertion& after;
};

// Whether `after` is the old assertion of the same test, edited in that way.
bool is_counterpart(const Pairing& pairing, Likeness likeness);

// The old assertions that each new one has answered, so that it cannot replace two different ones.
class Uses {
public:
    void add(const Assertion& after, const AssertionMatch& match) {
        matches_.emplace(&after, match);
    }

    bool is_fresh(const Assertion& after) const { return !matches_.contains(&after); }

    // One new assertion may uphold several old ones, but not the same check on two occasions.
    bool is_spent_for(const Assertion& after, const AssertionMatch& match) const;

    // Whether `after` duplicates a table's row that was kept, and so cannot replace a lost row.
    bool repeats_kept_assertion(const Assertion& after, const Test& test) const;

    // Whether several unused assertions uphold the old one together, though none does alone:
    // `0 < x < 9` may have become two assertions, or stand in both branches of an `if`.
    bool uphold_jointly(const AssertionMatch& match) const;

private:
    std::multimap<const Assertion*, AssertionMatch> matches_;
};

// Whether a test hands many cases to one helper, and has already handed it this one.
bool is_repeated_case(const Assertion& assertion, const Test& test);

}  // namespace specgate::inline loosening
