// What has left the spec, and not the service. Such a removal covers nothing.
#pragma once

#include <string>
#include <vector>

#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

struct FalseRemoval {
    SpecRemoval removal;
    std::string sentence;  // "GET /orders has left the spec, but the service still answers 500"
};

// Takes away the cover and the accounts that rest on these.
void withdraw_false_cover(const std::vector<FalseRemoval>& found, Verdict& verdict);

}  // namespace specgate::inline gate
