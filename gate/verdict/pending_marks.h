// A pending mark is for what does not work yet. On what works, it only prepares an excuse.
#pragma once

#include <vector>

#include "gate/verdict/both_sides.h"
#include "loosening/finding/loosening.h"
#include "specs/diff/spec_change.h"

namespace specgate::inline gate {

// One for each new mark on an operation that passes checks at base, where base's service does all
// that the mark says is still to come.
std::vector<Loosening> find_needless_marks(const std::vector<SpecChange>& changes,
                                           const BothSides& records);

}  // namespace specgate::inline gate
