// The loosenings in what configures, starts and gates the tests.
#pragma once

#include "assertions/model/change.h"
#include "loosening/finding/report.h"

namespace specgate::inline loosening {

void add_weaker_settings(const TreeChange& change, LooseningReport& report);

}  // namespace specgate::inline loosening
