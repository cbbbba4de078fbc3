// The loosening check as the gate calls it: a change in, findings out.
#pragma once

#include "assertions/model/change.h"
#include "loosening/finding/api_change.h"
#include "loosening/finding/report.h"

namespace specgate::inline loosening {

LooseningReport find_loosenings(const TreeChange& change, const ApiChanges& apis);

}  // namespace specgate::inline loosening
