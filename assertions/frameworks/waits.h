// Finds the sleeps and timeouts among a test's calls. `unit` is the seconds in a plain number.
#pragma once

#include "assertions/model/recorder.h"
#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading {

void record_waits(const Call& call, double unit, Recorder& recorder);

// For a mark such as `@Timeout(5)`. `usual` is the limit of a test without one.
void record_test_limit(const Call& mark, double unit, Recorder& recorder, double usual = no_limit);

double seconds_in(const Term& number, double unit);

}  // namespace specgate::inline assertions::reading
