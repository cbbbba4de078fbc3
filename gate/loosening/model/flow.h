// How values pass through branches, returns and variables, in any language.
#pragma once

#include <utility>
#include <vector>

#include "gate/loosening/model/suite.h"

namespace specgate {

// A comparison of known values as true or false. Any other condition stays as it is.
Term decided(const Term& condition);

// What a function gives, from each value that it returns and the condition that leads there.
Term merge_returns(const std::vector<std::pair<Term, Term>>& returns);

// Adds the lines that `inputs` lacks, up to a limit.
void add_inputs(std::vector<Input>& inputs, const std::vector<Input>& added);

}  // namespace specgate
