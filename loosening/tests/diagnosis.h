// Names the loosening in an assertion's match, and finds the line that caused it.
#pragma once

#include <optional>

#include "loosening/finding/kinds.h"
#include "loosening/finding/loosening.h"
#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

struct Diagnosis {
    Kind kind = Kind::assertion_removed;
    SourceLine before;
    SourceLine after;  // No line where nothing took the old one's place.
};

// The marks such as `it.only` that the change added.
std::vector<Diagnosis> find_new_focuses(const SuiteChange& change);

// The finding as it is reported, without its test and its cover.
Loosening loosening_of(const Diagnosis& diagnosis);

// Nothing if the tests got no weaker.
std::optional<Diagnosis> diagnose(const AssertionMatch& match, const SuiteChange& change);

}  // namespace specgate::inline loosening
