// What changed between two versions of a spec: its operations, statuses and latency budgets.
#pragma once

#include <string>
#include <vector>

#include "specs/api.h"

namespace specgate {

struct SpecChange {
    std::string rule;  // "latency-raised"
    std::string operation;
    std::string message;
    Position position;  // In the new spec, or in the old one for what is gone.
    bool breaking = false;
    bool loosens_tests = false;
    std::vector<std::string> dropped_checks;  // Ids that the new spec no longer yields.
};

std::vector<SpecChange> find_spec_changes(const Api& before, const Api& after);

// The change for an operation that is gone.
SpecChange operation_removed(const std::string& operation, const Position& position);

}  // namespace specgate
