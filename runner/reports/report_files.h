// Reads reports and run records, which it tells apart by their content.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/reports/find_reports.h"
#include "runner/reports/test_report.h"

namespace specgate::inline runner {

struct RunFiles {
    std::optional<TestReport> report;                        // All the reports as one.
    std::vector<std::pair<std::string, RunRecord>> records;  // Each with its path.
};

// Throws an Error for a file that is empty, cut off or damaged, or a report in another format.
RunFiles read_run_files(const std::vector<RunFile>& files);

// Nothing for a text that is in none of the formats.
std::optional<TestReport> read_report(const std::string& path, std::string_view text);

}  // namespace specgate::inline runner
