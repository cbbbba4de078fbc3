// Clocks and amounts of time, all in seconds.
#pragma once

#include <string_view>

#include "assertions/frameworks/host.h"
#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading {

// Whether a number was written with a unit.
bool is_duration(const Term& term);

// The seconds in `count` times a unit of so many seconds.
Term amount_of(const Term& count, double unit);

// A product, which is a duration if one factor is: `2 * time.Second`.
Term multiply(const Term& left, const Term& right);

// `time.Second`, `5.seconds`, `elapsed.TotalMilliseconds`. The object may be absent.
Term time_member(const Term& object, std::string_view name, const Recorder& recorder);

// `Date.now()`, `time.Since(start)`, `Duration.ofMillis(5)`, `measureTime { }`.
Term read_time(const Call& call, Host& host);

// The seconds in `timedelta(hours=1)`, `Duration.from({hours: 1})`, `Duration.of(1, HOURS)`,
// `new TimeSpan(1, 0, 0)` or `ParseDuration("1h")`. An absent term for any other call.
Term duration_built_by(const Call& call);

}  // namespace specgate::inline assertions::reading
