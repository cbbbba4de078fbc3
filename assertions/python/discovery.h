// Finds the tests that pytest and unittest would collect from a module.
#pragma once

#include <string>
#include <vector>

#include "assertions/python/program.h"

namespace specgate::inline assertions::reading::python {

struct CollectedTest {
    Module* module = nullptr;
    std::string name;
    std::string group;
    Term function;
    Term type;                     // Absent for a plain function.
    std::vector<Decorator> marks;  // Of the module, the class and the function.
    std::vector<Bypass> bypasses;  // Those that its definition stood under.
};

std::vector<CollectedTest> collect_tests(const Side& side, Module& module);

}  // namespace specgate::inline assertions::reading::python
