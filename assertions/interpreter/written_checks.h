// Finds the statements that look like assertions, whether or not any test was seen to run them.
#pragma once

#include "assertions/interpreter/program.h"

namespace specgate::inline assertions::reading {

// Those on the lines that `other` has more or less often. `other` is the same file on the other
// side, or null. The tests of `program` must have been read.
std::vector<WrittenCheck> find_written_checks(Program& program, Module& module,
                                              const Module* other);

}  // namespace specgate::inline assertions::reading
