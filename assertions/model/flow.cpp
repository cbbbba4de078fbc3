#include "assertions/model/flow.h"

#include <algorithm>

#include "assertions/model/folding.h"
#include "assertions/model/normal_form.h"

namespace specgate::inline assertions {
namespace {

constexpr size_t most_inputs = 24;

}  // namespace

Term decided(const Term& condition) {
    const Relation relation = claim_of(condition).relation;
    const bool is_known = relation == Relation::always || relation == Relation::never;
    return is_known ? make_boolean(relation == Relation::always) : condition;
}

Term merge_returns(const std::vector<std::pair<Term, Term>>& returns) {
    Term result = returns.back().second;
    for (auto earlier = returns.rbegin() + 1; earlier != returns.rend(); ++earlier) {
        result = fold(op::choice, {earlier->first, earlier->second, result});
    }
    return result;
}

void add_inputs(std::vector<Input>& inputs, const std::vector<Input>& added) {
    for (const Input& input : added) {
        if (inputs.size() < most_inputs &&
            std::ranges::find(inputs, input.line, &Input::line) == inputs.end()) {
            inputs.push_back(input);
        }
    }
}

}  // namespace specgate::inline assertions
