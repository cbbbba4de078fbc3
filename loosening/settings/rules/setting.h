// What configuration says about how tests run, in no tool's syntax.
#pragma once

#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/error.h"

namespace specgate::inline loosening {

enum class Effect {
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
inline bool has_amount(Effect effect) {
    return effect == Effect::retries || effect == Effect::timeout || effect == Effect::tolerance ||
           effect == Effect::coverage;
}

// Its setting's `value` names files or tests.
inline bool chooses_tests(Effect effect) {
    return effect == Effect::skips_files || effect == Effect::picks_files ||
           effect == Effect::skips_names || effect == Effect::picks_names ||
           effect == Effect::registers;
}

// With it, a failing test may not fail the run.
inline bool disarms(Effect effect) {
    return effect == Effect::stops_tests || effect == Effect::condition ||
           effect == Effect::ignores_failure;
}

constexpr double unlimited = std::numeric_limits<double>::infinity();

// A switch is a Setting only while it is on.
struct Setting {
    Effect effect = Effect::stops_tests;
    std::string tool;  // "pytest". Empty where the shell or CI does it, whatever the tool.
    std::string key;
    std::string value;
    double amount = 0;
    double usual = 0;  // The amount where it is not set.

    Position position;     // At or above the line.
    std::string spelling;  // What to look for from there on.
};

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
};

// All that one side's files say.
struct TestSetup {
    Settings settings;  // Of the tools' own files.
    std::vector<TestRun> runs;
    std::map<std::string, std::vector<std::string>> lines;  // Of each file.
};

}  // namespace specgate::inline loosening
