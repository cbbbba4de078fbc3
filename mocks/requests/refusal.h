// Why a request does not get the answer that it is after. Thrown by any step of answering it.
#pragma once

#include <string>
#include <vector>

#include "contracts/checks/check_request.h"

namespace specgate::mocks {

struct Refusal {
    int status = 400;
    std::vector<Flaw> flaws;  // At least one.
    std::vector<Header> headers;
    // Whose documented responses may serve. If null, the answer is problem+json.
    const Operation* operation = nullptr;
};

// One whose only cause is `message`.
inline Refusal refusal(int status, const std::string& keyword, const std::string& place,
                       const std::string& message, const Operation* operation = nullptr) {
    const Position position = operation != nullptr ? operation->position : Position();
    return {status, {{keyword, place, message, position}}, {}, operation};
}

}  // namespace specgate::mocks
