// What the tests see of production code, which may change freely without loosening them.
#pragma once

#include <string_view>
#include <vector>

#include "assertions/python/program.h"

namespace specgate::inline assertions::reading::python {

// Tests know production code by its names alone. The exception is a number that its own module
// never uses: that may well be a limit which is there for the tests.
Term as_seen_by_tests(const Module& module, std::string_view name, const Term& value);

// The source of all in a production module that the tests see more of than the name.
std::vector<std::string_view> visible_lines_of(const Module* module);

}  // namespace specgate::inline assertions::reading::python
