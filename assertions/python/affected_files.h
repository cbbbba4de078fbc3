// Finds the test files whose meaning a change can alter, edited or not.
#pragma once

#include <set>
#include <string>

#include "assertions/python/program.h"

namespace specgate::inline assertions::reading::python {

std::set<std::string> find_affected_test_files(const std::set<std::string>& changed,
                                               const Side& base, const Side& head);

}  // namespace specgate::inline assertions::reading::python
