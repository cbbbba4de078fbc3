// Builds the request that carries given inputs to an operation.
#pragma once

#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "contracts/http.h"
#include "specs/api.h"

namespace specgate {

struct Inputs {
    std::vector<std::pair<const Parameter*, Json>> parameters;
    const Content* content = nullptr;  // Null for no body.
    Json body;
};

// Throws an Error if the inputs cannot be written as HTTP.
HttpRequest build_request(const Operation& operation, const Inputs& inputs);

}  // namespace specgate
