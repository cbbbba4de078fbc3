// How much of each operation a run has exercised.
#pragma once

#include <string>
#include <vector>

#include "runner/records/run_record.h"

namespace specgate::inline runner {

struct Coverage {
    std::string operation;
    bool is_proven = false;  // It accepted a valid request.
    size_t passed = 0;
    size_t failed = 0;
    size_t skipped = 0;
    std::vector<std::string> seen;  // Documented responses that a check got: "200", "4XX".
    std::vector<std::string> unseen;
};

// For each operation of the source that has a result, by path and then by method.
std::vector<Coverage> coverage_of(const Source& source, const std::vector<Result>& results);

}  // namespace specgate::inline runner
