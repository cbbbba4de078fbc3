// How the config names operations.
#pragma once

#include <string>

#include "specs/model/api.h"

namespace specgate::inline contracts {

// The pattern is an operationId, or a whole name such as "GET /users/{id}" in which `*` stands
// for any run. What a path calls its parameters does not matter.
bool matches_operation(const std::string& pattern, const Operation& operation);

}  // namespace specgate::inline contracts
