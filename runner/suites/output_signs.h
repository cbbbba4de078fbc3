// What runners tell only on their console: that they stopped early, or failed outside the tests.
#pragma once

#include <string>
#include <string_view>

#include "runner/reports/test_report.h"

namespace specgate {

// Adds to the report of a run that had failures what its output, with secrets hidden, gives away.
void read_output_signs(std::string_view output, TestReport& report);

// The option by which a command stops its runner at a failure; empty if it has none.
std::string find_fail_fast_option(std::string_view command);

}  // namespace specgate
