// Tells a flake from a test that passes only once an earlier run has left something behind.
#pragma once

#include "gate/reruns/reruns.h"

namespace specgate::inline gate {

// A test that passed at base, and at head failed and then passed, is run in clean checkouts. If it
// fails in each as it did at first, it has simply failed.
void retry_flakes_in_clean_checkouts(const SidesToRun& sides, BothSides& records);

}  // namespace specgate::inline gate
