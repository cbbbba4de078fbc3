// Finds the commands that run tests, in shell scripts, Makefiles and CI files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loosening/settings/commands/shell_commands.h"
#include "loosening/settings/formats/entry.h"
#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

// The test runner that a command starts, also behind a launcher such as `poetry run`. Only the
// tool, its arguments and its spelling are filled in.
std::optional<TestRun> find_runner(const std::vector<std::string>& words);

// The same for `npm run NAME`, `make NAME...` and scripts, whatever they may do.
TestRuns find_tasks(const std::vector<std::string>& words);

// Whether a task's name says that it runs tests.
bool is_named_for_tests(std::string_view task);

// Whether the tool runs tests that are written in this file's language.
bool runs_file(std::string_view tool, std::string_view path);

// Whether one could take the other's place, as Vitest can Jest's.
bool share_language(std::string_view tool, std::string_view other);

// Puts each task's runs in the place of its call, and reads every run's arguments. A call that
// cannot be followed stays if it may run tests.
TestRuns resolve_tasks(const TestRuns& runs);

// `place` has what all of the script's runs share: position, scope, variables and settings.
void add_script_runs(const std::string& script, const TestRun& place, ShellMode mode,
                     TestRuns& runs);

// Each target is the scope "make TARGET", and its prerequisites are tasks that it calls.
void add_makefile_runs(const std::string& path, const std::string& text, TestRuns& runs);

// For the file of any CI service, or the suites of specgate.yaml. Throws an Error for bad YAML.
void add_pipeline_runs(const std::string& path, const std::string& text, TestRuns& runs);

bool is_pipeline_file(const std::string& path);

// What a run's arguments mean, with those in variables such as PYTEST_ADDOPTS. The long options of
// a task are read as those of any tool.
Settings settings_in_arguments(const TestRun& run);

// For a key of a CI job or step that decides whether it runs, or whether its failure counts.
void add_job_setting(const std::string& key, Node value, Settings& settings);

// The conditions that a GitHub workflow's `on` puts on all of its jobs.
Settings settings_of_triggers(Node workflow);

}  // namespace specgate::inline loosening
