// Decides the claims whose subject is already known.
#pragma once

#include "assertions/model/claim.h"

namespace specgate::inline assertions {

// `always` or `never` if the claim's truth is known, else the claim itself.
Claim settled(const Claim& claim);

}  // namespace specgate::inline assertions
