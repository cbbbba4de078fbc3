// The table of library functions whose results the model can express.
#pragma once

#include <string_view>

#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

// By its plain name. A method's object is its first operand.
Term apply_known_function(std::string_view name, const Terms& operands);

}  // namespace specgate::inline assertions::reading
