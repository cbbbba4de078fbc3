// Checks that a step raised no error, which come and go with the step.
#pragma once

#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

// Whether a lost assertion was such a check, and the test has no more need of it.
bool is_needless(const AssertionMatch& match, const SuiteChange& change);

}  // namespace specgate::inline loosening
