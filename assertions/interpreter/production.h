// What the tests see of the production code that they import. It may change without loosening them,
// so they know it by its names alone, but for its assertion helpers and the limits that it holds.
#pragma once

#include <string_view>

#include "assertions/interpreter/program.h"

namespace specgate::inline assertions::reading {

bool is_assertion_helper(const Code& function);

// A number that its own file never uses may well be a limit which is there for the tests.
Term as_seen_by_tests(SourceFile& file, std::string_view name, const Term& value);

}  // namespace specgate::inline assertions::reading
