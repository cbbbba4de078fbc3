// The requests that a spec calls for, each with a name that survives unrelated edits.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "contracts/http.h"
#include "specs/api.h"

namespace specgate {

// Where a case's values come from, which decides how far a refusal can be held against the service.
enum class Origin { no_inputs, examples, invented };

struct Case {
    const Operation* operation = nullptr;
    std::string name;  // "example", "example NAME", "required inputs" or "all inputs".
    std::optional<HttpRequest> request;
    std::string obstacle;  // Why there is no request.
    Origin origin = Origin::no_inputs;
};

// "GET /pets :: all inputs"
std::string id_of(const Case& test_case);

// In the order in which they run. A case that would repeat an earlier one's request is left out.
std::vector<Case> generate_cases(const Operation& operation);

}  // namespace specgate
