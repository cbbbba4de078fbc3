// What people are told about changed behaviour.
#pragma once

#include <vector>

#include "cli/reports/report.h"
#include "gate/config/policy.h"
#include "gate/verdict/changed_behaviour.h"

namespace specgate::inline cli {

// The place of the edit, and the test.
ReportLine title_of(const ChangedBehaviour& behaviour);

// What the test expected, and how it was edited.
std::vector<ReportLine> details_of(const ChangedBehaviour& behaviour);

// Both of those, with what the spec says, and what to do.
ReportEntry entry_of(const ChangedBehaviour& behaviour, const Policy& policy);

}  // namespace specgate::inline cli
