// The loosenings in snapshots, golden files and tables of cases.
#pragma once

#include "assertions/model/change.h"
#include "loosening/finding/api_change.h"
#include "loosening/finding/report.h"

namespace specgate::inline loosening {

// A rewritten snapshot is a loosening if it loses keys, or if no production file changed.
void add_weaker_snapshots(const TreeChange& change, const ApiChanges& apis,
                          LooseningReport& report);

}  // namespace specgate::inline loosening
