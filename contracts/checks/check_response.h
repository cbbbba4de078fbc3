// Whether a response is one that the spec describes, whatever the request was.
#pragma once

#include <string>
#include <vector>

#include "contracts/checks/violation.h"
#include "contracts/http/http.h"
#include "specs/model/api.h"

namespace specgate::inline contracts {

struct ResponseCheck {
    std::vector<Violation> violations;
    std::string unchecked;  // What the spec describes, but could not be checked.
    const Content* content =
        nullptr;  // What the body was held to, if its media type is documented.
};

// Status, media type, headers, body and latency. `wanted_type` is the one that was asked for, if
// any.
ResponseCheck check_response(const Operation& operation, const HttpResponse& response,
                             const std::string& wanted_type = "");

}  // namespace specgate::inline contracts
