// What people are told about operations that never succeeded.
#pragma once

#include "cli/reports/report.h"
#include "runner/records/unproven_causes.h"

namespace specgate::inline cli {

// The operations, their cause, and the line of config that would help.
ReportEntry unproven_entry(const UnprovenCause& cause);

}  // namespace specgate::inline cli
