// Finds what became of each command that ran tests.
#pragma once

#include <vector>

#include "loosening/settings/comparing/slip.h"

namespace specgate::inline loosening {

struct RunSlip {
    const TestRun* before = nullptr;
    const TestRun* after = nullptr;  // Null, with no slips, for a run that is gone.
    Slips slips;
};

// A new run is never one: it adds checks, however few.
std::vector<RunSlip> compare_test_runs(const TestSetup& base, const TestSetup& head,
                                       const FileRoles& roles);

}  // namespace specgate::inline loosening
