// Multiplies out oneOf, anyOf and discriminators, as the evaluator reads them.
#pragma once

#include <vector>

#include "specs/compare/value_set.h"

namespace specgate::inline specs {

// One shape for each choice of alternatives that allows the type of `unchosen`.
std::vector<Shape> expand_alternatives(const Shape& unchosen, ValueSets& sets);

}  // namespace specgate::inline specs
