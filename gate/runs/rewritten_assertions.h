// Tells a red test whose assertion was edited from one that now fails at another.
#pragma once

#include "gate/verdict/both_sides.h"
#include "repository/git/change.h"

namespace specgate::inline gate {

// Marks head's result where the change edits or removes a line at which base's fails. Edited
// tests must have been marked.
void mark_rewritten_assertions(const Change& change, BothSides& sides);

}  // namespace specgate::inline gate
