// What a loop gets from a collection or a range.
#pragma once

#include <optional>

#include "assertions/model/term.h"

namespace specgate::inline assertions {

// No more numbers of a range than this are spelt out.
constexpr double longest_range = 1'000;

// How many numbers a range has. Absent for any other collection.
Term length_of_range(const Term& collection);

// The numbers of a range whose length is a number.
Terms numbers_in(const Term& range);

// What a loop over a collection gets in turn, if that is known.
std::optional<Terms> elements_of(const Term& collection);

// What stands for every element of a collection whose elements are not known.
Term any_element_of(const Term& collection);

// What stands for every number of a range that a loop counts through.
Term loop_counter();

// Whether a collection hands out pairs of a key and a value, as `entries(rows)` does.
bool is_pair_view(const Term& collection);

// An empty list that stands outside any test. Nothing is taken to fill it, as may happen to others.
Term empty_table();
bool is_empty_table(const Term& term);

// The keys (0) or the values (1) of a map, as a list. Anything else stays as it is.
Term column_of(const Term& map, size_t column);

// The elements of a list, or else the term alone. None for an absent term.
Terms one_or_many(const Term& term);

}  // namespace specgate::inline assertions
