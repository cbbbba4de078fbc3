// Builds the request that carries given inputs to an operation.
#pragma once

#include "contracts/http/http.h"
#include "contracts/http/inputs.h"

namespace specgate::inline contracts {

// Throws an Error if the inputs cannot be written as HTTP.
HttpRequest build_request(const Operation& operation, const Inputs& inputs);

}  // namespace specgate::inline contracts
