// Tells a test report in a format that we do not read from the other files beside the reports.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/reports/test_report.h"

namespace specgate::inline runner {

// The names that it gives to whatever has an outcome.
struct ForeignReport {
    std::vector<std::string> passed;
    std::vector<std::string> failed;
};

// Nothing unless the text is XML or JSON that speaks of tests and of how they ended.
std::optional<ForeignReport> skim_foreign_report(std::string_view text);

// Whether it only says again what `known` does, as where a runner writes two formats.
bool repeats(const ForeignReport& foreign, const TestReport& known);

}  // namespace specgate::inline runner
