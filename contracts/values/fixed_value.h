// One entry of the config's `values`.
#pragma once

#include <string>

#include "support/error.h"

namespace specgate::inline contracts {

struct FixedValue {
    std::string operations;  // A pattern such as "GET /users/*"; empty for all.
    std::string name;        // "tenant", "query.limit" or "body.address.country"
    std::string json;
    Position position;
};

}  // namespace specgate::inline contracts
