// The net under the reader of tests: it catches the checks that the reader did not understand.
//
// A statement may look like an assertion, and yet no test was seen to run it, or it seemed unable
// to fail, or it seemed to say the same as another. If the change removes or edits such a
// statement, it is judged by what it demands when it is read alone.
#pragma once

#include <vector>

#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

// Matches to be judged like those of `matching`. They point into `change`.
std::vector<AssertionMatch> match_unread_checks(const SuiteChange& change,
                                                const Matching& matching);

}  // namespace specgate::inline loosening
