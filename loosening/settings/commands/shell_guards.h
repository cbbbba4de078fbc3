// Finds the conditions under which a shell script passes without running its tests.
#pragma once

#include <optional>
#include <string_view>

#include "loosening/settings/commands/shell_commands.h"
#include "loosening/settings/rules/setting.h"
#include "support/error.h"

namespace specgate::inline loosening {

// Marks such a condition. Unlike one of CI, it most often holds, so its run is still relied on.
constexpr std::string_view shell_guard_key = "shell guard";

// The `if`, `case`, `[ ... ] &&` or early `exit 0` by which a script may leave out a command that
// runs tests. Nothing if each other way through runs tests too, or fails. The script's text begins
// at `start`.
std::optional<Setting> find_guard(const ShellScript& script, const ShellCommand& run,
                                  Position start);

}  // namespace specgate::inline loosening
