// What each language's operators are in the model.
#pragma once

#include <string_view>

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

Term apply_operator(std::string_view symbol, const Terms& operands, Host& host);

// A value that is null unless an error was caught, taken as that error.
const Term& assuming_present(const Term& value);

}  // namespace specgate::inline assertions::reading
