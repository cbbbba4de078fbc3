// What a response says about the service, given what its request was meant to show.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "contracts/checks/check_response.h"
#include "contracts/checks/expectation.h"

namespace specgate::inline contracts {

struct Judgement : ResponseCheck {
    // Set where the answer proves nothing, as a documented refusal that the service's data or rules
    // may explain. Such a case is neither passed nor failed.
    std::string doubt;
};

struct ControlOutcome {
    bool succeeded = false;
    // The one optional input without which nothing succeeds, if there is one.
    std::string addition;
};

// Sends the case's control requests. It is called only where the answer alone does not decide.
using AskControl = std::function<ControlOutcome()>;

inline ControlOutcome no_control() {
    return {};
}

Judgement judge(const Operation& operation, const Expectation& expected,
                const HttpResponse& response, const AskControl& ask_control);

// What is wrong with a response, whatever the request was: check_response(), and server errors.
std::vector<Violation> find_violations(const Operation& operation, const HttpResponse& response);

// The beginning of the body, on one line.
std::string excerpt_of(const HttpResponse& response);

}  // namespace specgate::inline contracts
