// Holds what the user says about an API against its spec.
#pragma once

#include <vector>

#include "runner/targets/api_tester.h"

namespace specgate::inline runner {

// The target's values, with each ${VAR} in a text expanded.
std::vector<FixedValue> expanded_values(const Target& target);

// Throws an Error for a name that matches nothing: a misspelt exclusion would let the operation be
// called.
void require_known_names(const Api& api, const Target& target);

}  // namespace specgate::inline runner
