// Judges each assertion's match, and says what the report is to hold of it.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "loosening/finding/report.h"
#include "loosening/tests/matching.h"
#include "loosening/tests/weakening.h"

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

// For a match that is no loosening: the line on which it expects another value, if it does.
std::optional<EditedLine> find_new_value(const AssertionMatch& match);

// For each test, where the text begins of what may go: the whole test, or rows of its table.
using Retirements = std::map<const Test*, std::set<const char*>>;

// The tests that the change took away or renamed, or whose rows it edited.
std::vector<DepartedTest> find_departed_tests(const SuiteChange& change, const Heirs& heirs,
                                              const Retirements& retired);

// An assertion that runs for many rows counts once, and one in a helper once for each call.
size_t count_assertions(const Suite& suite);

}  // namespace specgate::inline loosening
