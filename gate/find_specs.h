// Finds the specs of a repository that has no config.
#pragma once

#include <string>
#include <vector>

#include "gate/gate_plan.h"

namespace specgate {

// Each spec on both sides. A broken one throws an Error if the change broke or edited it, and is
// otherwise only a note.
std::vector<GatedApi> find_specs(const Change& change, std::vector<std::string>& notes);

}  // namespace specgate
