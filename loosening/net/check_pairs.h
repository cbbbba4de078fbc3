// Finds what became of each statement that looks like an assertion, by its text and its place.
#pragma once

#include <vector>

#include "loosening/net/wording.h"
#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

struct PlacedCheck {
    const WrittenCheck* written = nullptr;
    Wording wording;
    const Test* test = nullptr;  // Null outside any test.
    const Test* home = nullptr;  // That test as head has it. Null too if it is gone.
};

struct CheckPair {
    PlacedCheck before;
    const WrittenCheck* after = nullptr;  // Null if nothing like it was added.
};

// The checks of base that are gone or edited, and not those that only moved or were reformatted.
std::vector<CheckPair> pair_written_checks(const SuiteChange& change, const Successors& successors);

}  // namespace specgate::inline loosening
