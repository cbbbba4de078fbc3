// Finds the operation of the spec that a test's request calls.
#pragma once

#include <string_view>
#include <vector>

#include "assertions/model/requests.h"
#include "loosening/finding/api_change.h"
#include "specs/diff/operation_pairs.h"

namespace specgate::inline loosening {

// The APIs that the tests in a file may be about.
ApiChanges apis_for(std::string_view file, const ApiChanges& apis);

// Each is paired across the sides as the spec diff pairs it, and null on a side that lacks it.
std::vector<OperationPair> operations_called_by(const Term& request, const ApiChanges& apis);
std::vector<OperationPair> all_operations(const ApiChanges& apis);

// Whether two requests differ in their inputs at most.
bool call_same_operation(const Term& first, const Term& second, const ApiChanges& apis);

}  // namespace specgate::inline loosening
