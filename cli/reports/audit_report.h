// What people are told about an audit.
#pragma once

#include <string>

#include "cli/reports/report.h"
#include "gate/audit/audit.h"

namespace specgate::inline cli {

Report report_of(const Audit& audit);

std::string short_id_of(const Commit& commit);

}  // namespace specgate::inline cli
