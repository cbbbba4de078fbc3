// Proposes numbers and texts for the schemas that apply to one value.
#pragma once

#include <functional>
#include <string_view>

#include "specs/schemas/schema.h"

namespace specgate::inline specs {

// Is shown candidates, best first, until it returns true.
using Acceptor = std::function<bool(Json)>;

// Each returns whether a candidate was accepted. Different variants tend to give different values.
bool propose_numbers(const Conjunction& schemas, Type type, int variant, const Acceptor& accept);
bool propose_texts(const Conjunction& schemas, std::string_view name, int variant,
                   const Acceptor& accept);

// An integer where the value is whole.
Json to_number(long double value);

// The largest `multipleOf` among the schemas; 1 if there is none.
long double common_step(const Conjunction& schemas);

// The range that all the schemas allow for one of their counts.
CountRange common_range(const Conjunction& schemas, CountRange Schema::*count);

}  // namespace specgate::inline specs
