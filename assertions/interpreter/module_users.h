// Follows a change through modules that import each other by dotted names, as Python's do.
#pragma once

#include "assertions/interpreter/program.h"

namespace specgate::inline assertions::reading {

// The changed files, and the test code that uses a top-level name whose definition changed, be it
// through other helpers.
Paths find_affected_modules(Program& base, Program& head);

}  // namespace specgate::inline assertions::reading
