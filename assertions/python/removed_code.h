// Finds what a change removed from production code, and the tests that called it.
#pragma once

#include <set>
#include <string>

#include "assertions/python/program.h"

namespace specgate::inline assertions::reading::python {

// Sets `removed_names`, `changes_production`, and each base test's `calls_removed_code`.
void mark_removed_code(const std::set<std::string>& changed, const Side& base, const Side& head,
                       SuiteChange& suites);

}  // namespace specgate::inline assertions::reading::python
