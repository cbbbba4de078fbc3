// Tests the APIs' services at the merge base and in the working tree.
#pragma once

#include "gate/gate_plan.h"
#include "gate/reruns.h"

namespace specgate {

struct LiveOptions {
    std::string base_record;  // A file to use instead of running base; may be empty.
    int workers = 1;
    bool allows_writes = false;
    Progress progress;
    std::function<void(size_t done, size_t total)> count_case;
};

// One record for each side, with every API that the plan tests.
BothSides test_services(const Change& change, const GatePlan& plan, const LiveOptions& options);

}  // namespace specgate
