// What people are told about the reports that `record` has read.
#pragma once

#include <string>
#include <vector>

#include "cli/reports/report.h"

namespace specgate::inline cli {

// `reasons` say why the record is no evidence.
Report report_of_recording(const RunRecord& record, const std::vector<std::string>& reasons);

}  // namespace specgate::inline cli
