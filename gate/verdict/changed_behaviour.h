// A test of the base branch that the new code no longer meets, and that the change edits to suit.
#pragma once

#include <string>
#include <vector>

#include "loosening/finding/report.h"

namespace specgate::inline gate {

// A change in the spec to an operation that the test calls.
struct SpecAccount {
    std::string operation;  // As the test's `operations` name it.
    std::string sentence;   // "GET /orders changes in the spec: status 404 is added"
    Position position;
};

struct ChangedBehaviour {
    ChangedExpectation edit;  // Its `before` and `after` may have several lines.
    std::vector<SpecAccount> accounts;
    bool approved = false;
    bool was_red = false;  // It failed at base too, and what mends it is an edit of the tests.

    // These are empty where only the source shows it, and the old test was not run.
    std::string check;        // The test's id.
    std::string expectation;  // The line of the old test that fails, if its runner tells.
    std::string failure;      // What the runner says of that.
    std::string extent;       // All of the edit. Never displayed: it binds an approval.
};

}  // namespace specgate::inline gate
