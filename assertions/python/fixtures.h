// Finds the pytest fixtures that a test uses, in its class, its module and the conftest.py files.
#pragma once

#include <string>
#include <vector>

#include "assertions/python/discovery.h"

namespace specgate::inline assertions::reading::python {

struct Fixture {
    std::string name;
    Term function;
    Term params;  // Absent unless it runs its tests once for each of them.
    bool is_method = false;
};

// Each fixture comes after those that it uses.
std::vector<Fixture> fixtures_of(const Side& side, const CollectedTest& test);

// The conftest.py files that apply to a module, nearest first.
std::vector<Module*> conftests_of(const Side& side, const Module& module);

// The parameters that pytest has to fill: all but `self` and those with a default.
std::vector<std::string> requested_names(const Node& function);

}  // namespace specgate::inline assertions::reading::python
