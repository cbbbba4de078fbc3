// The values that a test writes out, as JSON.
#pragma once

#include <optional>

#include "assertions/model/term.h"
#include "support/json.h"

namespace specgate::inline loosening {

// What stands in a list or an object for a value that the test computes.
constexpr const char* computed_value = "\x01 computed";

// Nothing if the term itself is computed.
std::optional<Json> json_of(const Term& term);

// An integer where the number is whole.
Json json_number(double number);

}  // namespace specgate::inline loosening
