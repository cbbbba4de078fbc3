// Finds the edit by which a test passes on code that its old version fails on.
#pragma once

#include <string>
#include <vector>

#include "gate/replay/old_tests.h"
#include "gate/replay/replay_files.h"

namespace specgate::inline gate {

// Its lines are without their indentation, and none is blank, a comment or an import.
struct TestEdit {
    Position position;  // At head, or at base for what is only taken away.
    std::vector<std::string> removed;
    std::vector<std::string> added;

    bool is_empty() const { return removed.empty() && added.empty(); }
};

// The edit of the test itself. If there is none, or `test` is null, the nearest edit of what tests
// share: helpers, fixtures, data or config. `file` is the test's, and may be empty.
TestEdit find_test_edit(const Test* test, const std::string& file, const OldTests& old,
                        const ReplayFiles& files, const Change& change);

}  // namespace specgate::inline gate
