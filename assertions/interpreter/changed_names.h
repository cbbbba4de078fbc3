// What a change did to the names that files define.
#pragma once

#include <set>
#include <string>

#include "assertions/interpreter/program.h"

namespace specgate::inline assertions::reading {

using Names = std::set<std::string>;

// The changed files, and the test code that uses something which changed in them, be it through
// other helpers.
Paths find_affected_files(Program& base, Program& head);

// Marks the tests of base that use what the change took out of production code.
void mark_removed_code(Program& base, Program& head, SuiteChange& suites);

}  // namespace specgate::inline assertions::reading
