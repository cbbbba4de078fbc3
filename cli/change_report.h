// What people are told about changes to a spec. One that many operations share is told once.
#pragma once

#include <vector>

#include "cli/report.h"
#include "gate/policy.h"
#include "specs/diff/spec_change.h"

namespace specgate {

struct ChangeCounts {
    size_t all = 0;
    size_t breaking = 0;
    size_t loosening = 0;
    size_t blocking = 0;
};

ChangeCounts count_changes(const std::vector<SpecChange>& changes, const Policy& policy);

// Those that block, break clients or loosen the tests come first.
std::vector<ReportEntry> entries_of(const std::vector<SpecChange>& changes, const Policy& policy);

}  // namespace specgate
