// The table of operations whose results can be known without running the test.
#pragma once

#include <string_view>

#include "assertions/model/term.h"

namespace specgate::inline assertions {

// The result, or an absent term if these operands don't settle it.
Term apply_folding_rule(std::string_view symbol, const Terms& operands);

}  // namespace specgate::inline assertions
