// Works out how much of a changed file its syntax errors cost.
#pragma once

#include "assertions/interpreter/program.h"

namespace specgate::inline assertions::reading {

// A small error costs its own lines. A large one costs the tests that it touches on either side,
// which are marked as garbled, and the code between the tests. A module is null if that side lacks
// the file. Adds nothing to `suites.unparsed` where the change leaves small errors alone.
void note_gaps(Module* before, Module* after, const Layout& layout, SuiteChange& suites);

}  // namespace specgate::inline assertions::reading
