// Types, equality and arithmetic of JSON values, without rounding.
#pragma once

#include "specs/schemas/schema.h"

namespace specgate::inline specs {

// A long double holds every 64-bit integer and every double.
long double exact(const Json& number);

// By decimal digits, so that 19.99 is a multiple of 0.01.
bool is_multiple(const Json& number, const Json& step);

// Whole numbers are integers however they are written: 1.0 is one.
bool has_type(const Json& value, Type type);

// "a string or null"
std::string describe_types(const std::vector<Type>& types);

// Equality as JSON Schema has it: 1 equals 1.0, and large integers keep their last digit.
bool same_value(const Json& left, const Json& right);

// A strict order in which values are equivalent when same_value() holds.
bool value_precedes(const Json& left, const Json& right);

}  // namespace specgate::inline specs
