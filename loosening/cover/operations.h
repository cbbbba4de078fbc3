// Finds the operation of the spec that a test's request calls.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assertions/model/term.h"
#include "loosening/find_loosenings.h"

namespace specgate {

struct Operation;

// An operation on both sides, as the spec diff pairs them; null on a side that lacks it.
struct OperationChange {
    const Operation* base = nullptr;
    const Operation* head = nullptr;

    bool operator==(const OperationChange&) const = default;
};

// A request for a method, which may be unknown and so empty, and a URL.
Term make_request(std::string_view method, const Term& url, Terms inputs);

// A URL with "{}" for what is unknown.
std::string template_of(const Term& url);

// The path in that: "/orders/{}". Nothing if it shows no path.
std::optional<std::string> path_in(const Term& url);

// The request that a comment such as `specgate: GET /orders` names, or an absent term.
Term request_named_by(std::string_view comment);

// The APIs that the tests in a file may be about.
std::vector<ApiChange> apis_for(std::string_view file, const std::vector<ApiChange>& apis);

std::vector<OperationChange> operations_called_by(const Term& request,
                                                  const std::vector<ApiChange>& apis);
std::vector<OperationChange> all_operations(const std::vector<ApiChange>& apis);

// Whether two requests differ in their inputs at most.
bool call_same_operation(const Term& first, const Term& second, const std::vector<ApiChange>& apis);

}  // namespace specgate
