// Durations that are built from arguments, where the function's name tells no unit.
#pragma once

#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading {

// The seconds in `timedelta(hours=1)`, `Duration.from({hours: 1})`, `Duration.of(1, HOURS)`,
// `new TimeSpan(1, 0, 0)` or `ParseDuration("1h")`. An absent term for any other call.
Term duration_built_by(const Call& call);

}  // namespace specgate::inline assertions::reading
