// Finds the patterns of a config that match no file, and so would turn a check off unnoticed.
#pragma once

#include "gate/config/config.h"
#include "repository/git/change.h"

namespace specgate::inline gate {

// Whether it matches no file on either side of the change.
bool is_idle(const SelectingGlob& glob, const Change& change);

// Throws an Error, with its line, for the first idle pattern in `paths` or `tests.include`.
void refuse_idle_globs(const Config& config, const Change& change);

}  // namespace specgate::inline gate
