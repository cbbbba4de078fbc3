// Finds the operation of the spec that a test's request calls.
#pragma once

#include <string_view>
#include <vector>

#include "assertions/model/requests.h"
#include "loosening/finding/api_change.h"

namespace specgate::inline specs {
struct Operation;
}

namespace specgate::inline loosening {

// An operation on both sides, as the spec diff pairs them; null on a side that lacks it.
struct OperationChange {
    const Operation* base = nullptr;
    const Operation* head = nullptr;

    bool operator==(const OperationChange&) const = default;
};

// The APIs that the tests in a file may be about.
std::vector<ApiChange> apis_for(std::string_view file, const std::vector<ApiChange>& apis);

std::vector<OperationChange> operations_called_by(const Term& request,
                                                  const std::vector<ApiChange>& apis);
std::vector<OperationChange> all_operations(const std::vector<ApiChange>& apis);

// Whether two requests differ in their inputs at most.
bool call_same_operation(const Term& first, const Term& second, const std::vector<ApiChange>& apis);

}  // namespace specgate::inline loosening
