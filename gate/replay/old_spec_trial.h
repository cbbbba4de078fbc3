// Sends the cases of base's spec to head's service, to see whether what left the spec is gone.
#pragma once

#include <vector>

#include "gate/runs/live_sides.h"
#include "gate/verdict/false_removals.h"
#include "gate/verdict/gate_evidence.h"

namespace specgate::inline gate {

// Starts a service only if something passes by a removal from its spec, and sends only the cases of
// the operations in question.
std::vector<FalseRemoval> find_false_removals(const Change& change, const GatePlan& plan,
                                              const LiveOptions& options,
                                              const SourceEvidence& sources,
                                              const ReplayEvidence& replay);

}  // namespace specgate::inline gate
