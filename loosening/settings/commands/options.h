// What a runner's arguments mean.
#pragma once

#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

// Also from variables such as PYTEST_ADDOPTS. A task's long options are read as any tool's.
Settings settings_in_arguments(const TestRun& run);

}  // namespace specgate::inline loosening
