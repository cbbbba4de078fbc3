// What a response to a valid request says about the service.
#pragma once

#include <string>

#include "contracts/cases.h"
#include "contracts/check_response.h"

namespace specgate {

struct Judgement : ResponseCheck {
    // Set where the service declined the request in a documented way that its data or its rules
    // may explain. Such a case proves nothing, so it is neither passed nor failed.
    std::string refusal;
};

// Beyond check_response(), a valid request must not be answered with an error, documented or not.
Judgement judge(const Operation& operation, Origin origin, const HttpResponse& response);

}  // namespace specgate
