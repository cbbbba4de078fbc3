// The test setup of both sides, as far as a change can affect it.
#pragma once

#include <string>

#include "assertions/model/change.h"
#include "loosening/finding/report.h"
#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

struct SetupChange {
    TestSetup base;
    TestSetup head;
};

// Empty if the change touches no such file. What cannot be read is said in `report`.
SetupChange read_setup_change(const TreeChange& change, LooseningReport& report);

// Whether the file configures or starts tests.
bool is_setup_file(const std::string& path);

}  // namespace specgate::inline loosening
