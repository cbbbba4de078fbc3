// The assertions that a test can lose without getting weaker.
#pragma once

#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

// Whether a lost assertion went with the step, or with the branch of an `if`, that it checked;
// was about the wording of an error whose kind is now checked; or only led up to a closer check.
bool is_needless(const AssertionMatch& match, const SuiteChange& change);

}  // namespace specgate::inline loosening
