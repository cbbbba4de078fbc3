// What came of running the base branch's tests on the change's production code.
#pragma once

#include <string>
#include <vector>

#include "gate/verdict/changed_behaviour.h"

namespace specgate::inline gate {

struct ReplayEvidence {
    std::vector<ChangedBehaviour> changed_behaviour;
    std::vector<Loosening> rewritten_red_tests;

    // The tests with a changed expectation in their source, on which the run has the last word.
    std::vector<TestName> settled;

    // The ids of the tests that gave no answer, as when they import what has been renamed.
    std::vector<std::string> unreplayed;

    std::vector<std::string> notes;
};

}  // namespace specgate::inline gate
