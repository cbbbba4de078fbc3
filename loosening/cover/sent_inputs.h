// What the spec finds wrong with the request that a test writes out.
#pragma once

#include <optional>
#include <string>

#include "assertions/model/term.h"
#include "support/error.h"

namespace specgate::inline specs {
struct Operation;
}

namespace specgate::inline loosening {

struct RequestFlaw {
    std::string wording;  // "/note is missing"
    Position position;
};

// Only what the test's source shows is judged: a literal body, query and headers.
std::optional<RequestFlaw> find_flaw(const Term& request, const Operation& operation);

}  // namespace specgate::inline loosening
