// The values on which two claims, or two versions of a schema, can differ.
#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "assertions/model/claim.h"
#include "loosening/cover/promise.h"

namespace specgate::inline loosening {

struct TrialValue {
    Json value;
    Aspect aspect = Aspect::value;
    std::string wording;  // What follows "to be": "500", "a string", "of size 3".
};

// Each value that is named, the numbers on both sides of each bound, a text that nothing names, and
// one value of each type where types are claimed. Null is not among them.
std::vector<TrialValue> trial_values_for(const Claim& before, const Claim& after,
                                         const Promise& base, const Promise& head);

}  // namespace specgate::inline loosening
