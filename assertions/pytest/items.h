// The steps by which pytest turns a function into tests.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "assertions/interpreter/interpreter.h"
#include "assertions/pytest/pytest.h"

namespace specgate::inline assertions::reading::pytest {

// A test function, and what its module and its classes say about it.
struct Item {
    std::string path;
    std::string group;  // Its class.
    std::string name;
    Term function;
    std::vector<Mark> decorators;  // Of the module, the classes and the function.
    std::vector<Bypass> bypasses;
};

struct FixtureDefinition {
    Term function;
    Call decorator;
};

// By their names. Of two with one name, that nearer to the test is here.
using Fixtures = std::map<std::string, FixtureDefinition>;

// fixtures.cpp
Fixtures fixtures_in(const Term& owner, Interpreter& interpreter);
std::vector<Fixture> fixtures_used_by(const Item& item, const Fixtures& fixtures, Program& program);
std::vector<std::string> requested_names(const Code& function);

// hooks.cpp. The ways around a test that the hooks of a conftest.py open.
std::vector<Bypass> bypasses_by_hooks(Module& conftest, const Item& item, Program& program);

// rows.cpp. The runs that `parametrize` and the `params` of fixtures make of a test.
std::vector<DeclaredTest> runs_of(const DeclaredTest& test, const Item& item,
                                  const Fixtures& fixtures, const Code& function);
std::vector<std::string> names_in(const Term& names);  // "a, b", "a b" or ["a", "b"].

// marks.cpp. A decorator as the shared rules know it, if it skips, retries or limits a test.
std::optional<Mark> shared_mark_for(const Mark& decorator);

}  // namespace specgate::inline assertions::reading::pytest
