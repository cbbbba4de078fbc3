// A claim as what it demands of single fields, and which of a field's values pass it.
#pragma once

#include <optional>
#include <vector>

#include "assertions/model/claim.h"
#include "loosening/cover/place.h"
#include "support/json.h"

namespace specgate::inline loosening {

// The claims that must all hold, with one for each key where an object is expected.
std::vector<Claim> single_claims_of(const Claim& claim);

// For `"total" in body`, the member; for alternatives, that of the first.
ResponsePlace place_claimed_by(const Claim& claim);

// Whether the claim asks for no more than that a value is there.
bool asks_for_presence(const Claim& claim);

// `value` is null for a field that is missing; with Aspect::size it is the size. Nothing if the
// claim depends on anything else.
std::optional<bool> passes(const Claim& claim, const ResponsePlace& place, const Json* value,
                           Aspect aspect);

}  // namespace specgate::inline loosening
