// The request that a case is compared with, and whether that comparison is fair.
#pragma once

#include "contracts/cases/variation.h"

namespace specgate::inline contracts {

// The host with another value than the one under test: a fault at the first enum value, or at the
// minimum, would otherwise strike the control too.
SharedInputs control_for(const Site& site, const Variation& variation, const Json& value);

// Sets whether the spec says all about the values that the site's host has, and its `before` has
// not.
void describe_addition(const Site& site, Expectation& expected);

}  // namespace specgate::inline contracts
