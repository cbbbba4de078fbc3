// What the rows of the matchers' table demand. Each has the arguments that its row asks for.
#pragma once

#include <string_view>

#include "assertions/frameworks/matchers.h"

namespace specgate::inline assertions::reading {

namespace conditions {

using Condition = Term(const Check& check, std::string_view symbol);

// value_conditions.cpp
Condition equal, unequal, boolean, truthy, null, empty, against_zero, anything;
Condition compare, between, by_operator, close, match, instance;

// collection_conditions.cpp
Condition contain, one_of, elements, subset, property, keys, length, single;

// effect_conditions.cpp
Condition raise, message, times_called, called_with, status, header;

}  // namespace conditions

}  // namespace specgate::inline assertions::reading
