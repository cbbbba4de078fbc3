// Short cuts: edits that leave each assertion as strict as it reads, and still keep it from
// failing.
#pragma once

#include <vector>

#include "assertions/model/change.h"
#include "assertions/model/suite.h"
#include "loosening/finding/report.h"

namespace specgate::inline loosening {

// Adds them all to the report, but for a line that has a finding without cover already.
void add_shortcuts(const TreeChange& change, const std::vector<SuiteChange>& by_language,
                   LooseningReport& report);

}  // namespace specgate::inline loosening
