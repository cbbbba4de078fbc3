// What a case sets out to show, which decides how its answer is judged.
#pragma once

#include <string>
#include <vector>

#include "support/error.h"

namespace specgate::inline contracts {

enum class Aim {
    success,  // A valid request is accepted.
    refusal,  // A request that breaks one constraint is refused.
    denial,   // A request without the right credentials is refused.
    absence,  // An id that was never issued is not found.
    error,    // An example gets the error whose example has the same name.
};

// Where a case's values come from, which decides how far a refusal can be held against the service.
enum class Origin { no_inputs, examples, invented };

struct Expectation {
    Aim aim = Aim::success;
    Origin origin = Origin::invented;

    // The one thing that the case is about, if it has one.
    std::string keyword;  // The constraint that is broken: "maximum".
    std::string place;    // "query limit"
    std::string point;    // "query limit is 101, expected at most 100"
    Position position;

    // The spec says all that there is to say about the value under test. So if a control request
    // succeeds, no business rule explains a refusal; unless the refusal names one of the `doubts`,
    // which are the inputs whose meaning a pattern or a format does not settle.
    bool is_described = false;
    std::vector<std::string> doubts;

    bool must_be_missing = false;       // An unknown id may not be answered with a success.
    std::vector<std::string> statuses;  // Of the response examples that have the case's name.
    std::string media_type;             // The one that the response is asked to have, if any.
};

}  // namespace specgate::inline contracts
