// What each runner does in its own way in JUnit XML, above all how it disguises a failure.
#pragma once

#include "runner/reports/test_report.h"

namespace pugi {
class xml_node;
}

namespace specgate::inline runner {

// `test` is what the <testcase> says at face value. Its last group is the class name.
void apply_junit_dialects(pugi::xml_node element, ReportedTest& test);

}  // namespace specgate::inline runner
