// When an earlier run of base may take the place of a new one.
#pragma once

#include <string>

#include "gate/live_sides.h"

namespace specgate {

// All that is known to shape a run of base, beside its commit: the tool, the specs, the config and
// the variables that it names. It holds no credential.
std::string conditions_of_base(const Change& change, const GatePlan& plan,
                               const LiveOptions& options);

// Not a run that broke down or proved nothing, since that may have been the machine's doing.
bool is_worth_keeping(const RunRecord& base);

// A recorded failure may have been the machine's too. It can excuse only the very same failure,
// and not once most of the others have gone, as they do when an outage ends.
bool can_stand_in(const RunRecord& recorded, const RunRecord& head);

}  // namespace specgate
