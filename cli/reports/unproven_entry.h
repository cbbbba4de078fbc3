// What people are told about an operation that never succeeded.
#pragma once

#include <string>
#include <vector>

#include "cli/reports/report.h"
#include "runner/records/held_back.h"

namespace specgate::inline cli {

// With the reason and the line of config that would allow it, if it is among the `held_back`.
ReportEntry unproven_entry(const std::string& operation,
                           const std::vector<HeldOperation>& held_back);

}  // namespace specgate::inline cli
