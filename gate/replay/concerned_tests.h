// Finds the tests of a suite whose code the change edits, so that a replay can leave out the rest.
#pragma once

#include <string>
#include <vector>

#include "gate/replay/old_tests.h"
#include "gate/replay/replay_files.h"
#include "runner/suites/narrowing.h"

namespace specgate::inline gate {

struct ConcernedTests {
    std::vector<const Result*> results;  // Base's.
    TestChoice choice;                   // Empty where the whole suite is to be run.
};

// The unchanged test files that share their helpers with a changed one, as those of a package do.
std::vector<std::string> files_sharing_code(const ReplayFiles& files, const Change& change,
                                            const TestFiles& test_files);

// `old` must have read those files too. `results` are all of base's.
ConcernedTests find_concerned_tests(const GatedSuite& suite, const std::vector<Result>& results,
                                    const ReplayFiles& files, const OldTests& old,
                                    const Change& change);

}  // namespace specgate::inline gate
