// Names chosen tests in the way that their runner takes them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runner/reports/test_report.h"

namespace specgate::inline runner {

struct TestSelection {
    std::vector<std::string> arguments;  // One for each test, such as a pytest node id.
    std::string pattern;                 // One filter for all of them.
};

// A regular expression that matches this text.
std::string regex_quote(std::string_view text);

// `folder` is where the runner is started. There is at least one test.
TestSelection selection_of(const std::vector<const ReportedTest*>& tests,
                           const std::filesystem::path& folder);

}  // namespace specgate::inline runner
