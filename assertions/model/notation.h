// Terms and claims as people can read them, in one notation for all languages.
#pragma once

#include <string>

#include "assertions/model/claim.h"

namespace specgate::inline assertions {

// `len((GET /orders).items)`
std::string notation_of(const Term& term);

// `status(GET /orders) == 200`
std::string notation_of(const Claim& claim);

}  // namespace specgate::inline assertions
