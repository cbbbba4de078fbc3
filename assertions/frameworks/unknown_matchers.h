// Matchers that no table has, of which we know only their names and arguments.
#pragma once

#include <string_view>

#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

// One claim for each argument. A number is a bound where a name says in which direction.
Term unknown_condition(std::string_view name, const Terms& checked, const Terms& arguments);

}  // namespace specgate::inline assertions::reading
