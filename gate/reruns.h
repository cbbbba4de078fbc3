// Runs one API on both sides, and repeats what might be a flake.
#pragma once

#include <functional>

#include "runner/run_record.h"

namespace specgate {

// Each call is a whole run on a freshly started service. Whole, because a fault may need the
// state that earlier cases leave. The side stays set up for as long as the function lives.
using Run = std::function<RunRecord()>;

// Sets a side up. The sides may share a database, so only one is open at a time.
using OpenSide = std::function<Run()>;

struct BothSides {
    RunRecord base;
    RunRecord head;
};

BothSides run_both_sides(const OpenSide& open_base, const OpenSide& open_head);

// For a base that was recorded earlier, and so cannot be run again.
BothSides run_against_record(RunRecord base, const OpenSide& open_head);

}  // namespace specgate
