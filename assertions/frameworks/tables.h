// The rows that a parameterised test runs for.
#pragma once

#include <vector>

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

struct Row {
    Terms arguments;
    SourceLine origin;
};

// The rows that one mark gives a test: none unless it is a mark such as `InlineData` or `each`.
std::vector<Row> rows_given_by(const Call& mark, const SourceLine& line, Host& host);

// Those of a table that is a value. An unknown one has a single row, which stands for them all.
std::vector<Row> rows_in_table(const Term& table, const SourceLine& line);

}  // namespace specgate::inline assertions::reading
