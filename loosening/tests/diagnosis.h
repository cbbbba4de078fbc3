// Judges each assertion's match, and says what the report is to hold of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loosening/finding/report.h"
#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

struct Diagnosis {
    Kind kind = Kind::assertion_removed;
    SourceLine before;
    SourceLine after;  // No line where nothing took the old one's place.
};

// The marks such as `it.only` that the change added.
std::vector<Diagnosis> find_new_focuses(const SuiteChange& change);

// Nothing if the tests got no weaker.
std::optional<Diagnosis> diagnose(const AssertionMatch& match, const SuiteChange& change);

// The finding as it is reported, without its test and its cover.
Loosening loosening_of(const Diagnosis& diagnosis);

// With its test. Its extent has the whole statements, and the claims with their values.
Loosening loosening_of(const Diagnosis& diagnosis, const AssertionMatch& match);

// What a reviewer should know of a match that is no loosening, if anything.
std::optional<std::string> note_on(const AssertionMatch& match);

// The tests that the change took away or renamed.
std::vector<DepartedTest> find_departed_tests(const SuiteChange& change, const Heirs& heirs);

// An assertion that runs for many rows counts once, and one in a helper once for each call.
size_t count_assertions(const Suite& suite);

}  // namespace specgate::inline loosening
