// Proposes the keys by which a path may name what an exchange has made or listed.
#pragma once

#include <string>
#include <vector>

#include "contracts/resources/creation.h"

namespace specgate::inline contracts {

// All that names one resource among its siblings.
struct Key {
    Extract id;
    std::vector<Extract> qualifiers;  // One for each of its kind's.
};

// The likeliest first. There is only one where the spec leaves no doubt. Otherwise they come from
// the ids, names and URLs of the answer and the request, and it takes a read to tell which is
// right.
std::vector<Key> propose_keys(const ResourceKind& resource, const Interaction& call);

// The same for keys that were taken from the same places of two exchanges.
std::string recipe_of(const Key& key);

// The `count` parameters of the path that come right before the one at `place`. Empty if there are
// fewer.
std::vector<Place> places_before(const Operation& operation, const Place& place, size_t count);

}  // namespace specgate::inline contracts
