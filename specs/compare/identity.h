// Tells cheaply that two schemas are written alike all the way down, as most of two versions are.
#pragma once

#include <map>
#include <utility>

#include "specs/schemas/schema.h"

namespace specgate::inline specs {

// What a chain of bare `$ref`s leads to.
const Schema* behind_references(const Schema* schema);

class Identity {
public:
    // False says nothing about their meaning.
    bool holds(const Conjunction& first, const Conjunction& second);

private:
    using Pair = std::pair<const Schema*, const Schema*>;

    bool holds(const Pair& root);

    std::map<Pair, bool> known_;
};

}  // namespace specgate::inline specs
