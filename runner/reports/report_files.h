// Finds reports and run records among files, folders and globs, and tells them apart by content.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/reports/test_report.h"

namespace specgate {

struct RunFile {
    std::string path;
    bool was_named = false;  // Otherwise it lay in a folder or met a glob, and may be anything.
};

// Each file once. Throws an Error for a name that leads to none.
std::vector<RunFile> find_run_files(const std::vector<std::string>& names);

// At any depth, sorted, and without hidden folders.
std::vector<RunFile> files_under(const std::string& folder);

struct RunFiles {
    std::optional<TestReport> report;                        // All the reports as one.
    std::vector<std::pair<std::string, RunRecord>> records;  // Each with its path.
};

// Throws an Error for a file that is empty, cut off or damaged.
RunFiles read_run_files(const std::vector<RunFile>& files);

// Nothing for a text that is in none of the formats.
std::optional<TestReport> read_report(const std::string& path, std::string_view text);

}  // namespace specgate
