// The gate's flags for running the two sides.
#pragma once

#include "cli/formats/command.h"
#include "gate/runs/live_sides.h"

namespace specgate::inline cli {

std::vector<Option> options_for(LiveOptions& live);

}  // namespace specgate::inline cli
