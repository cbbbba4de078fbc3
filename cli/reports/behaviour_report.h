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

// One entry for each edit, which names the other tests that it serves.
std::vector<ReportEntry> entries_of(const std::vector<ChangedBehaviour>& behaviours,
                                    const Policy& policy);

// For the ids of the old tests that could not be run on the new code. There is at least one.
ReportEntry unreplayed_entry(const std::vector<std::string>& ids);

}  // namespace specgate::inline cli
