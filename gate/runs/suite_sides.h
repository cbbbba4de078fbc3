// Runs one of the team's own suites at the merge base and in the working tree.
#pragma once

#include "gate/runs/checkouts.h"
#include "gate/runs/live_sides.h"

namespace specgate::inline gate {

// Throws an Error with the line for a mistake in head's settings. Runs nothing.
void check_suite(const GatedSuite& suite, BothCheckouts& checkouts);

// The arguments must outlive the result.
SidesToRun sides_of(const GatedSuite& suite, BothCheckouts& checkouts, const Progress& progress);

}  // namespace specgate::inline gate
