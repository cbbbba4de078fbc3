// When an earlier run of base may take the place of a new one.
#pragma once

#include <string>

#include "gate/runs/live_sides.h"

namespace specgate::inline gate {

// All that is known to shape a run of base, beside its commit: the tool, the specs, the config and
// the variables that it names. It holds no credential.
std::string conditions_of_base(const Change& change, const GatePlan& plan,
                               const LiveOptions& options);

// Not a run that broke down or proved nothing, since that may have been the machine's doing.
bool is_worth_keeping(const RunRecord& base);

// A recorded failure or refusal may have been an outage's. So base runs one check of each again,
// and the record stands only if they all come out as they did.
bool still_holds(const RunRecord& recorded, const OpenChosenSide& open_base);

}  // namespace specgate::inline gate
