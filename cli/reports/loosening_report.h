// What people are told about one loosening.
#pragma once

#include <vector>

#include "cli/reports/report.h"
#include "gate/config/policy.h"
#include "loosening/finding/loosening.h"

namespace specgate::inline cli {

// Its place, its test and its kind.
ReportLine title_of(const Loosening& loosening);

// The line as it was and as it is, and what the spec says.
std::vector<ReportLine> details_of(const Loosening& loosening);

// Both of those, with the excuse that lets it pass, or with what to do.
ReportEntry entry_of(const Loosening& loosening, const Policy& policy);

}  // namespace specgate::inline cli
