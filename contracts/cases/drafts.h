// Whole sets of valid inputs for an operation, from which its cases start.
#pragma once

#include <optional>
#include <string>

#include "contracts/checks/expectation.h"
#include "contracts/values/fixed_values.h"
#include "specs/samples/sample.h"

namespace specgate::inline contracts {

struct Recipe {
    std::optional<std::string> example;  // The name of the examples to follow.
    Fill fill = Fill::required;
    int variant = 0;
    bool may_be_invalid = false;  // An example of an error is sent as it stands.
};

struct Draft {
    Inputs inputs;
    Origin origin = Origin::no_inputs;
};

// Each throws an Error where a value that it needs cannot be had.

Draft draft_inputs(const Operation& operation, const FixedValues& fixed, const Recipe& recipe);

// The request that is likeliest to be accepted: the required parameters, and an example of the
// body or else its required properties.
Inputs usual_inputs(const Operation& operation, const FixedValues& fixed);

// The same, with a body of another type.
Inputs with_content(const Operation& operation, Inputs usual, const Content& content,
                    const FixedValues& fixed);

// The parameter's first sound example, or else an invented value.
std::optional<Json> usual_value(const Operation& operation, const Parameter& parameter);

}  // namespace specgate::inline contracts
