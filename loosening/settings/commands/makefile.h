// Finds the test runs in a Makefile.
#pragma once

#include <string>
#include <vector>

#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

// Each target is the scope "make TARGET", and its prerequisites are tasks that it calls.
void add_makefile_runs(const std::string& path, const std::string& text,
                       std::vector<TestRun>& runs);

}  // namespace specgate::inline loosening
