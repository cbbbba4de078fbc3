// The loosening check as the gate calls it: a change in, findings out.
#pragma once

#include "assertions/model/change.h"
#include "loosening/finding/api_change.h"
#include "loosening/finding/file_history.h"
#include "loosening/finding/report.h"

namespace specgate::inline loosening {

// With a history, the tests that a revert takes along are no loosening.
LooseningReport find_loosenings(const TreeChange& change, const ApiChanges& apis,
                                const FileHistory& history = {});

}  // namespace specgate::inline loosening
