// Saves reading the code after a fixture's `yield` again for each test of a file.
#pragma once

#include <set>
#include <utility>

#include "assertions/interpreter/program.h"
#include "assertions/model/recorder.h"

namespace specgate::inline assertions::reading {

// The tests of a file that the change left alone are the same on both sides, and in the same order.
// So the first to use a fixture in some way shows all that the change did to its tear-down.
class TearDowns {
public:
    TearDowns(Program& program, const Module& module);

    // Whether an earlier test used the fixture with the same arguments, under the same bypasses.
    // Notes this use.
    bool was_read(const Fixture& fixture, const Terms& keywords, const Recorder& recorder);

private:
    Program& program_;
    bool is_file_changed_;
    std::set<std::pair<const Code*, Hash>> uses_;
};

}  // namespace specgate::inline assertions::reading
