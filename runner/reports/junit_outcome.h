// How a <testcase> of JUnit XML ended, at face value.
#pragma once

#include <string>

#include "runner/reports/test_report.h"

namespace pugi {
class xml_node;
}

namespace specgate::inline runner {

// Returns how many failures it lists, those of earlier attempts included.
int read_junit_outcome(pugi::xml_node element, ReportedTest& test);

// Adds a <failure>, an <error> or the like to the test's message and traces.
void add_junit_failure(pugi::xml_node failure, ReportedTest& test);

}  // namespace specgate::inline runner
