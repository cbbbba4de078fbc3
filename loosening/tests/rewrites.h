// Finds the tests that were rewritten for new behaviour, with a new name and new checks at once.
#pragma once

#include <functional>

#include "loosening/tests/tested_code.h"

namespace specgate::inline loosening {

// For tests without a successor that `may_be_rewritten` accepts: the new test that stands in the
// same place of the same file, and shares much of what set the old one apart from its neighbours.
Successors find_rewrites(const SuiteChange& change, const Successors& successors, TestedCode& code,
                         const std::function<bool(const Test&)>& may_be_rewritten);

}  // namespace specgate::inline loosening
