// The whole job: the merge base against the working tree.
#pragma once

#include <string>

#include "gate/runs/live_sides.h"
#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

struct GateRequest {
    std::string target;  // What the change is to be merged into; empty to have it found.
    std::string approved_digest;
};

// Saves base.json, head.json and verdict.json under .specgate/. Bad input makes the verdict
// inconclusive, and is not thrown.
Verdict run_gate(const GateRequest& request, const LiveOptions& options);

// The static half alone, on what is staged; against HEAD where there is no target. Saves nothing.
Verdict run_staged_gate(const GateRequest& request);

}  // namespace specgate::inline gate
