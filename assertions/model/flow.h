// How values pass through branches, returns and variables, in any language.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "assertions/model/suite.h"

namespace specgate::inline assertions {

// Beyond this many expressions in one test, helpers are no longer entered nor loops unrolled.
constexpr size_t most_steps = 200'000;

// A test that reaches that limit in every row would take too long.
constexpr size_t most_rows_at_limit = 3;

// What a variable holds.
struct Binding {
    Term value;
    std::vector<Input> inputs;  // The last one is the assignment itself.
};
using Bindings = std::map<std::string, Binding, std::less<>>;

// A comparison of known values as true or false. Any other condition stays as it is.
Term decided(const Term& condition);

// What a function gives, from each value that it returns and the condition that leads there.
Term merge_returns(const std::vector<std::pair<Term, Term>>& returns);

// Adds the lines that `inputs` lacks, up to a limit.
void add_inputs(std::vector<Input>& inputs, const std::vector<Input>& added);

}  // namespace specgate::inline assertions
