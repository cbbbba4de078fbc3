// Tells of each root cause once, with the checks that it affects.
#pragma once

#include <string>
#include <vector>

#include "cli/reports/report.h"

namespace specgate::inline cli {

struct Symptom {
    const Result* result = nullptr;
    std::string reason;  // What there is to say beside its violations.
    bool wants_curl = true;
};

// Each entry shows the first check that has a cause, and names the others.
std::vector<ReportEntry> entries_by_cause(const std::string& label,
                                          const std::vector<Symptom>& symptoms);

// A line for each operation, with its first few cases: "GET /pets :: example, all inputs".
std::vector<ReportLine> lines_naming(const std::vector<const Result*>& results);

}  // namespace specgate::inline cli
