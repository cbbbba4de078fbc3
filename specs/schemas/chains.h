// Bounds how far schemas may lead to each other for one value, since every walk of them recurses.
#pragma once

#include <vector>

#include "specs/schemas/schema.h"

namespace specgate::inline specs {

// Throws an Error at a schema in a chain that is longer than max_reference_chain.
void refuse_long_chains(const std::vector<const Schema*>& schemas);

}  // namespace specgate::inline specs
