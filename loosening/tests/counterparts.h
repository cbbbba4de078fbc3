// Whether a new assertion is an old one of the same test, edited.
#pragma once

#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

enum class Likeness {
    weakened_in_place,  // The same subject, with a weaker claim or a new bypass.
    same_subject,
    other_inputs,             // The same demand on a call whose inputs changed.
    other_inputs_and_values,  // Another demand on such a call.
    rewritten,                // The same demand on a subject that was renamed or is reached anew.
    same_facet,               // Another demand on such a subject.
    remnant,                  // A lesser check where the old one stood.
    same_test,                // For a test without assertions, anything that it now asserts.
};

struct Pairing {
    const SuiteChange& change;
    const std::vector<ApiChange>& apis;
    const AssertionMatch& match;
    const Assertion& after;
};

bool is_counterpart(const Pairing& pairing, Likeness likeness);

}  // namespace specgate::inline loosening
