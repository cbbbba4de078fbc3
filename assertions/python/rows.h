// The runs that parametrizing makes of one test.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "assertions/python/fixtures.h"

namespace specgate::inline assertions::reading::python {

struct Row {
    std::map<std::string, Term> arguments;  // Under a fixture's name is its `request.param`.
    std::vector<Decorator> marks;
    std::vector<SourceLine> lines;  // One for each table.
    Hash identity = 0;
};

// One empty row for a test without tables.
std::vector<Row> rows_of(const CollectedTest& test, const std::vector<Fixture>& fixtures,
                         const Node& function);

}  // namespace specgate::inline assertions::reading::python
