// Makes one finding of the removals that one decision accounts for.
#pragma once

#include <vector>

#include "loosening/finding/loosening.h"

namespace specgate::inline loosening {

// The tests deleted from one file become one finding, and so do the assertions, or the rows, that
// one test loses. Findings that are excused, or of which the spec says different things, stay
// apart.
void gather_by_cause(std::vector<Loosening>& loosenings);

}  // namespace specgate::inline loosening
