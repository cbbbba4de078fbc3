// Tells of each root cause once, with the checks that it affects.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/reports/report.h"

namespace specgate::inline cli {

struct Symptom {
    const Result* result = nullptr;
    std::string reason;  // What there is to say beside its violations.
    bool wants_curl = true;
    bool wants_mend = false;  // The spec may be what is wrong, so its edit is worth giving.
};

// Each entry shows the first check that has a cause, and names the others. The most serious
// comes first.
std::vector<ReportEntry> entries_by_cause(const std::string& label, std::vector<Symptom> symptoms);

// A line for each operation, with its first few cases: "GET /pets :: example, all inputs". Beside
// it stands the position that the first of them has in `positions`, if any.
std::vector<ReportLine> lines_naming(const std::vector<const Result*>& results,
                                     const std::map<const Result*, Position>& positions = {});

}  // namespace specgate::inline cli
