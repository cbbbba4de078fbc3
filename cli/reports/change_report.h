// What people are told about changes to a spec. One that many operations share is told once.
#pragma once

#include <vector>

#include "cli/reports/report.h"
#include "gate/config/policy.h"
#include "specs/diff/spec_change.h"

namespace specgate::inline specs {
struct SpecDiff;
}

namespace specgate::inline cli {

// One edit of the spec, as it concerns each operation. The gravest comes first.
using ChangeGroup = std::vector<const SpecChange*>;

// Those that block, break clients or loosen the tests come first.
std::vector<ChangeGroup> group_changes(const std::vector<SpecChange>& changes,
                                       const Policy& policy);

struct ChangeCounts {
    size_t all = 0;
    size_t breaking = 0;
    size_t loosening = 0;
};

// Of groups.
ChangeCounts count_changes(const std::vector<SpecChange>& changes);

// For a verdict, which leaves the harmless ones out if they are many.
std::vector<ReportEntry> entries_of(const std::vector<SpecChange>& changes, const Policy& policy);

Report report_of(const SpecDiff& diff);

}  // namespace specgate::inline cli
