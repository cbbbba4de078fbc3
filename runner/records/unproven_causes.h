// Why operations never succeeded, and what in the config would change that.
#pragma once

#include <string>
#include <vector>

#include "runner/records/run_record.h"

namespace specgate::inline runner {

struct UnprovenCause {
    std::string source;
    std::string reason;
    std::vector<std::string> operations;  // Sorted.
    std::string config;  // A line for the API's entry in specgate.yaml; empty if none would help.
};

// Most operations first. One that only lacks what another would make shares that one's cause.
std::vector<UnprovenCause> unproven_causes(const RunRecord& record);

}  // namespace specgate::inline runner
