// What runners tell only on their console: that they stopped early, or failed outside the tests.
#pragma once

#include <string>
#include <string_view>

#include "runner/reports/test_report.h"

namespace specgate::inline runner {

// The id of the failures that only the output shows.
constexpr std::string_view outside_the_tests = "(outside the tests)";

// The line in which the runner says that it left tests out; empty if there is none. Here and below,
// the output's secrets are hidden already.
std::string find_early_stop(std::string_view output);

// Adds an unhandled error, a missed coverage threshold or a crash.
void add_failures_outside_tests(std::string_view output, TestReport& report);

// The option by which a command stops its runner at a failure; empty if it has none.
std::string find_fail_fast_option(std::string_view command);

}  // namespace specgate::inline runner
