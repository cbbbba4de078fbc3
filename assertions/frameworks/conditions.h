// What the rows of the matchers' table demand. Each has the arguments that its row asks for.
#pragma once

#include <string_view>

#include "assertions/frameworks/matchers.h"

namespace specgate::inline assertions::reading::conditions {

using Condition = Term(const Check& check, std::string_view symbol);

// Those that compare one value.
Condition equal, unequal, truthy, empty, anything;
Condition compare, between, by_operator, close, match, instance;

// Those that look into a text, a list or a map.
Condition contain, one_of, elements, subset, property, keys, length;

// Those for what a call did: its errors, the calls that it made, its response.
Condition raise, message, times_called, called_with, status, header;

}  // namespace specgate::inline assertions::reading::conditions
