// The whole job: the merge base against the working tree.
#pragma once

#include <string>

#include "gate/live_sides.h"
#include "gate/verdict.h"

namespace specgate {

// `target` is the revision that the change is to be merged into. Saves base.json, head.json and
// verdict.json under .specgate/. Bad input makes the verdict inconclusive, and is not thrown.
Verdict run_gate(const std::string& target, const LiveOptions& options);

}  // namespace specgate
