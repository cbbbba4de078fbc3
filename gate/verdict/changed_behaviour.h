// A test of the base branch that the new code no longer meets, and that the change edits to suit.
#pragma once

#include <string>

#include "loosening/finding/report.h"

namespace specgate::inline gate {

struct ChangedBehaviour {
    ChangedExpectation edit;  // Its `before` and `after` may have several lines.
};

}  // namespace specgate::inline gate
