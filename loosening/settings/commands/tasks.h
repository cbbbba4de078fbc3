// Follows `npm run NAME` and `make NAME` to the runners that they start.
#pragma once

#include <vector>

#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

// Puts each task's runs in the place of its call, and reads every run's arguments. A call that
// cannot be followed stays if it may run tests.
std::vector<TestRun> resolve_tasks(const std::vector<TestRun>& runs);

}  // namespace specgate::inline loosening
