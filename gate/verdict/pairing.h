// Finds each check's counterpart on the other side.
#pragma once

#include <string>
#include <vector>

#include "runner/records/run_record.h"

namespace specgate::inline gate {

// Either may be null, but not both.
struct CheckPair {
    const Result* base = nullptr;
    const Result* head = nullptr;
};

// By former id, exact name and id; and then by source, method, path shape and case, so that
// renaming a path parameter changes nothing. Head's results come first, in their order.
std::vector<CheckPair> pair_checks(const RunRecord& base, const RunRecord& head);

// The method and path shape of the check's operation, as base has them.
std::string shape_at_base(const Result& result);

// For two runs of the same code, between which former ids mean nothing.
std::vector<CheckPair> pair_attempts(const RunRecord& first, const RunRecord& again);

}  // namespace specgate::inline gate
