// Finds each operation's counterpart in the other version of a spec.
#pragma once

#include <string>
#include <vector>

#include "specs/model/api.h"

namespace specgate::inline specs {

// What two operations were matched by, from the surest to the least sure.
enum class Match { address, path, id };

// Either may be null, but not both.
struct OperationPair {
    const Operation* before = nullptr;
    const Operation* after = nullptr;
    Match match = Match::address;
};

struct Routes {
    const std::vector<Operation>& operations;
    std::string base_path;
};

// In the new version's order; what is removed comes last.
std::vector<OperationPair> pair_operations(const Routes& before, const Routes& after);

}  // namespace specgate::inline specs
