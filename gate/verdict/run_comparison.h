// What two runs say when they are compared by name.
#pragma once

#include <string>
#include <vector>

#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// A check of base that head's spec no longer yields.
struct DroppedCheck {
    Result result;
    std::string operation_at_head;  // Empty if head has no results for its operation.
};

struct RunComparison {
    std::vector<Finding> findings;
    std::vector<DroppedCheck> dropped;
    std::vector<std::string> inconclusive;
    std::vector<std::string> notes;
};

}  // namespace specgate::inline gate
