// Whether a claim is known to hold, and whether one demands at least as much as another.
#pragma once

#include "assertions/model/claim.h"

namespace specgate::inline assertions {

// True only if whatever passes `strong` passes `weak` too. False also means "cannot tell".
bool implies(const Claim& strong, const Claim& weak);

// Whether `type` is `ancestor` or is known to descend from it.
bool is_subtype(const Term& type, const Term& ancestor);

// `always` or `never` if the claim's truth is known, else the claim itself.
Claim settled(const Claim& claim);

}  // namespace specgate::inline assertions
