// The alternatives of a schema, each with a name and a value of its own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "specs/schemas/schema.h"

namespace specgate::inline contracts {

struct NamedBranch {
    const Schema* owner = nullptr;  // Has the oneOf, the anyOf or the discriminator.
    const Schema* schema = nullptr;
    std::string name;  // By what it is, and not by its position: "Card", "kind=card", "string".
};

// Null is no branch, so "this or null" has one.
std::vector<NamedBranch> branches_of(const Schema& schema);

// Whether the value is one of that branch, and is tagged as such where there is a discriminator.
bool takes_branch(const Json& value, const NamedBranch& branch);

// A value for a request that satisfies `schemas`, the owner among them, by way of that branch.
std::optional<Json> sample_branch(const Conjunction& schemas, const NamedBranch& branch,
                                  std::string_view name);

}  // namespace specgate::inline contracts
