// Finds the lines of source at which a test failed. Unlike their numbers, these survive a move.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/reports/test_report.h"

namespace specgate::inline runner {

class TestSources;

// Those that the trace's frames name in `sources`, which may be null; or else the one that it
// quotes. Where it is known that a line is the second of its kind in its function, "LINE <#2>" is
// listed as well.
std::vector<std::string> assertions_in(std::string_view trace, const ReportedTest& test,
                                       TestSources* sources);

// The first such frame of the test's failure, with its path in `sources`. Empty if there is none.
Position place_of_failure(const ReportedTest& test, TestSources& sources);

// The functions of the test's own file that the frames name, as in "at Cart.adds(Cart.java:12)".
std::vector<std::string> callers_in(std::string_view trace, const ReportedTest& test);

// The line without such a number.
std::string_view source_of_assertion(std::string_view assertion);

}  // namespace specgate::inline runner
