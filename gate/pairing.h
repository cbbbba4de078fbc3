// Finds each check's counterpart on the other side.
#pragma once

#include <vector>

#include "runner/run_record.h"

namespace specgate {

// Either may be null, but not both.
struct CheckPair {
    const Result* base = nullptr;
    const Result* head = nullptr;
};

// By id, and then by source, method, path shape and case, so that renaming a path parameter
// changes nothing.
std::vector<CheckPair> pair_checks(const RunRecord& base, const RunRecord& head);

}  // namespace specgate
