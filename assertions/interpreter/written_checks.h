// Finds the statements that look like assertions, whether or not any test was seen to run them.
#pragma once

#include "assertions/interpreter/program.h"

namespace specgate::inline assertions::reading {

// Adds those on the lines that the other side has more or less often. A module is null if its side
// lacks the file. The tests of both programs must have been read.
void add_written_checks(Program& base, Module* before, Program& head, Module* after,
                        SuiteChange& suites);

}  // namespace specgate::inline assertions::reading
