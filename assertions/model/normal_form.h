// Reads a condition as a claim, so that the many ways to write one demand come out the same.
#pragma once

#include "assertions/model/claim.h"

namespace specgate::inline assertions {

Claim claim_of(const Term& condition);

}  // namespace specgate::inline assertions
