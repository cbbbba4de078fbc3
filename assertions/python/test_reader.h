// Reads a module's tests into the assertion model, each with its set-up and all of its rows.
#pragma once

#include <vector>

#include "assertions/python/program.h"

namespace specgate::inline assertions::reading::python {

std::vector<Test> read_tests(const Side& side, Module& module);

}  // namespace specgate::inline assertions::reading::python
