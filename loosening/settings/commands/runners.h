// Tells which test runner or task a command starts.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

// Looks through launchers such as `poetry run`. Gives the tool, its arguments and its spelling.
std::optional<TestRun> find_runner(const std::vector<std::string>& words);

// The same for `npm run NAME`, `make NAME...` and scripts, whatever they may do.
std::vector<TestRun> find_tasks(const std::vector<std::string>& words);

// Whether a task's name says that it runs tests.
bool is_named_for_tests(std::string_view task);

// Whether the tool runs tests that are written in this file's language.
bool runs_file(std::string_view tool, std::string_view path);

// Whether one could take the other's place, as Vitest can Jest's.
bool share_language(std::string_view tool, std::string_view other);

}  // namespace specgate::inline loosening
