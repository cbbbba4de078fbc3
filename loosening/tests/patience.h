// Finds the timeouts, sleeps and polling loops that now allow the code more time.
#pragma once

#include <vector>

#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

// Each match holds the bounds of the old wait and of the new one.
std::vector<AssertionMatch> find_longer_waits(const Successors& successors);

}  // namespace specgate::inline loosening
