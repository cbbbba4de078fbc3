// Finds the test runs in a shell script.
#pragma once

#include <string>
#include <vector>

#include "loosening/settings/commands/exit_status.h"
#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

// `place` has what all of the script's runs share: position, scope, variables and settings.
void add_script_runs(const std::string& script, const TestRun& place, ShellMode mode,
                     std::vector<TestRun>& runs);

// A setting that holds whatever the tool is.
Setting setting_around(SettingEffect effect, const std::string& value, const Position& position,
                       const std::string& spelling);

}  // namespace specgate::inline loosening
