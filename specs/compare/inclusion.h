// Proves that one schema accepts every value of another. False means "not proven".
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "specs/compare/identity.h"
#include "specs/compare/value_set.h"

namespace specgate::inline specs {

class Inclusion {
public:
    Inclusion(ValueSets& sets, Identity& identity) : sets_(sets), identity_(identity) {}

    // A null schema accepts everything.
    bool holds(Conjunction inner, Conjunction outer);
    bool holds(const Shape& inner, const ValueSet& outer);

    // Leaves aside that a value may match no second branch of a oneOf.
    bool meets(const Shape& inner, const Shape& outer);

    // Whether no value of `inner` matches a branch that `outer` must not match.
    bool avoids_rivals(const Shape& inner, const Shape& outer);

    // Whether they have no value in common.
    bool are_apart(const Shape& first, const Shape& second);

    // Whether no value of the shape satisfies the schema.
    bool excludes(const Shape& shape, const Schema& schema);

    bool holds_both_ways(const Conjunction& first, const Conjunction& second);

    ValueSets& sets() { return sets_; }
    Identity& identity() { return identity_; }

private:
    using Question = std::pair<const ValueSet*, const ValueSet*>;

    bool prove(const ValueSet& inner, const ValueSet& outer);

    ValueSets& sets_;
    Identity& identity_;
    std::map<Question, bool> answers_;
    std::vector<Question> assumed_;  // Answered yes, while an open question was taken for true.
    int depth_ = 0;
};

}  // namespace specgate::inline specs
