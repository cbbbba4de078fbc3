// Whether a change to the spec accounts for a loosening.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loosening/finding/loosening.h"
#include "loosening/tests/matching.h"

namespace specgate::inline loosening {

Cover find_cover(const AssertionMatch& match, Kind kind, const ApiChanges& apis);

// Whether the spec at head speaks of what an assertion checked: of its status, field or time, or
// for a deleted test or row of the operation that it called.
bool is_promised(const AssertionMatch& match, Kind kind, const ApiChanges& apis);

// The names of the operations, of either side, that a test's requests call.
std::vector<std::string> operations_called_in(const Test& test, const ApiChanges& apis);

// For an assertion that is no weaker, but expects something else. Nothing unless the spec speaks
// about that, in which case it needs cover too.
std::optional<Cover> find_cover_of_new_value(const AssertionMatch& match, const ApiChanges& apis);

// For the fields that a snapshot lost. Each must be gone from every operation that had it, among
// those whose paths `test_source` holds, or among all if it holds none.
Cover cover_lost_fields(const std::vector<std::string>& names, const std::string& test_source,
                        const ApiChanges& apis);

}  // namespace specgate::inline loosening
