// The records of one run on the base branch and one on the change.
#pragma once

#include "runner/records/run_record.h"

namespace specgate::inline gate {

struct BothSides {
    RunRecord base;
    RunRecord head;
};

}  // namespace specgate::inline gate
