// What a loop over a collection yields.
#pragma once

#include <optional>

#include "assertions/model/term.h"

namespace specgate::inline assertions::reading::python {

// What iterating over a collection yields, if that is known.
std::optional<Terms> elements_of(const Term& collection);

// What stands for every element of a collection whose elements are not known.
Term element_of(const Term& collection);

// Like elements_of(), but a range is spelt out too, as each of its numbers is a test of its own.
Terms rows_in(const Term& table);

// The columns of a table or the fields of a namedtuple: "a, b", "a b" or ["a", "b"].
std::vector<std::string> names_in(const Term& names);

}  // namespace specgate::inline assertions::reading::python
