// What each language's operators are in the model.
#pragma once

#include <string_view>

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

Term apply_operator(std::string_view symbol, const Terms& operands, Host& host);

// A value that may be null, such as a caught error or `body.get("a")`, taken as what it is
// otherwise.
const Term& assuming_present(const Term& value);

}  // namespace specgate::inline assertions::reading
