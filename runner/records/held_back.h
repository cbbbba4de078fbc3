// Checks that were not made because they could have changed data that the tests do not own.
#pragma once

#include <string>
#include <vector>

#include "runner/records/run_record.h"

namespace specgate::inline runner {

// The note of such a check: the reason, and the line of config that would allow the operation.
std::string held_back_note(const std::string& operation, const std::string& reason);

bool was_held_back(const Result& result);

// An operation that is unproven for that reason.
struct HeldOperation {
    std::string operation;
    std::string source;
    std::string reason;
    std::string config;  // may_change: ["PUT /users/{id}"]
};

// Sorted by operation.
std::vector<HeldOperation> held_back_operations(const RunRecord& record);

}  // namespace specgate::inline runner
