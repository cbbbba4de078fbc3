// One call in the chain of a fluent assertion.
#pragma once

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

// Asserts what the step demands, and gives the expectation for the next one.
Term read_expectation_step(const Term& expectation, const Call& step, Host& host);

}  // namespace specgate::inline assertions::reading
