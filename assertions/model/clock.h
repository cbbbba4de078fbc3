// Time as a test measures it.
#pragma once

#include <optional>

#include "assertions/model/term.h"

namespace specgate::inline assertions {

// Its serial is the number of calls before it, so two readings tell what was timed.
Term clock_reading(const Terms& calls);

// `left - right`, which is a duration if both are readings of a clock.
Term subtract_readings(const Term& left, const Term& right, const Terms& calls);

// The seconds or rounds after which a loop's condition gives up, if it tells.
std::optional<double> patience_in(const Term& condition);

}  // namespace specgate::inline assertions
