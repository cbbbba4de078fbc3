// Lets checks be matched across the sides although the spec has renamed what their ids name.
#pragma once

#include "runner/records/run_record.h"
#include "specs/diff/spec_diff.h"

namespace specgate::inline gate {

// Gives head's results and violations the ids that base's spec would have given them.
RunRecord with_former_ids(RunRecord head, const SpecDiff& diff);

}  // namespace specgate::inline gate
