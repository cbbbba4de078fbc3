// The loosenings in what configures, starts and gates the tests.
#pragma once

#include "assertions/model/change.h"
#include "loosening/finding/report.h"

namespace specgate::inline loosening {

void add_weaker_settings(const TreeChange& change, const TestFiles& test_files,
                         LooseningReport& report);

}  // namespace specgate::inline loosening
