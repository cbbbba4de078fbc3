// What configuration says about how tests run, in no tool's syntax.
#pragma once

#include <cstdlib>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "support/error.h"

namespace specgate::inline loosening {

enum class SettingEffect {
    skips_files,
    picks_files,  // No others run.
    skips_names,  // Of tests, tags or groups.
    picks_names,
    registers,  // A test that would not be built or run otherwise.
    stops_tests,
    condition,  // The tests run only if it holds.
    ignores_failure,
    demands,  // Makes the run fail where it would not otherwise.
    approves,
    retries,
    timeout,    // In milliseconds.
    tolerance,  // Any other allowance.
    coverage,   // In percent.
};

// Its setting is compared by `amount`, and not by `value`.
inline bool has_amount(SettingEffect effect) {
    return effect == SettingEffect::retries || effect == SettingEffect::timeout ||
           effect == SettingEffect::tolerance || effect == SettingEffect::coverage;
}

// Its setting's `value` names files or tests.
inline bool chooses_tests(SettingEffect effect) {
    return effect == SettingEffect::skips_files || effect == SettingEffect::picks_files ||
           effect == SettingEffect::skips_names || effect == SettingEffect::picks_names ||
           effect == SettingEffect::registers;
}

// With it, a failing test may not fail the run.
inline bool disarms(SettingEffect effect) {
    return effect == SettingEffect::stops_tests || effect == SettingEffect::condition ||
           effect == SettingEffect::ignores_failure;
}

constexpr double unlimited = std::numeric_limits<double>::infinity();

// A switch is a Setting only while it is on.
struct Setting {
    SettingEffect effect = SettingEffect::stops_tests;
    std::string tool;  // "pytest". Empty where the shell or CI does it, whatever the tool.
    std::string key;
    std::string value;
    double amount = 0;
    double usual = 0;  // The amount where it is not set.

    Position position;     // At or above the line.
    std::string spelling;  // What to look for from there on.
};

// These two are what a shell or CI can do to a run, whatever its tool.
inline Setting ignored_failure_at(const Position& position, const std::string& spelling) {
    return {.effect = SettingEffect::ignores_failure, .position = position, .spelling = spelling};
}

inline Setting retries_at(const Position& position, const std::string& spelling,
                          const std::string& count = "1") {
    return {.effect = SettingEffect::retries,
            .value = count,
            .amount = std::strtod(count.c_str(), nullptr),
            .position = position,
            .spelling = spelling};
}

using Settings = std::vector<Setting>;

using Variables = std::map<std::string, std::string>;

// A command that runs tests, or calls a task that may.
struct TestRun {
    std::string tool;  // Empty for a task.
    std::string task;  // "npm test", "make check", "sh ci.sh"; or specgate's command
    std::vector<std::string> arguments;
    Variables variables;
    Settings settings;  // From what stands around it; later also from its arguments.

    std::string scope;  // The job, or the task that it belongs to.
    bool is_in_ci = false;
    Position position;
    std::string spelling;
    std::string included_file;  // Where it only brings in the gate of another of the CI files.
    std::string unparsed;  // Lines that may run tests, where this is all that is known of them.
};

using TestRuns = std::vector<TestRun>;

// All that one side's files say.
struct TestSetup {
    Settings settings;  // Of the tools' own files.
    TestRuns runs;
    std::map<std::string, std::vector<std::string>> lines;  // Of each file.
};

}  // namespace specgate::inline loosening
