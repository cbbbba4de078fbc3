// Finds what became of each command that ran tests.
#pragma once

#include <vector>

#include "loosening/settings/comparing/setting_changes.h"

namespace specgate::inline loosening {

struct WeakerRun {
    const TestRun* before = nullptr;
    const TestRun* after = nullptr;  // Null, with no weakenings, for a run that is gone.
    WeakerSettings weakenings;
};

// A new run is never one: it adds checks, however few.
std::vector<WeakerRun> compare_test_runs(const TestSetup& base, const TestSetup& head,
                                         const FileRoles& roles);

}  // namespace specgate::inline loosening
