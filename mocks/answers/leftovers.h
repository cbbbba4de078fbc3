// What a fixture keeps that an earlier version of the spec named, and this one does not.
#pragma once

#include <vector>

#include "mocks/answers/drift.h"

namespace specgate::mocks {

// Both are one fixture, checked against each version. A schema that is open still allows such a
// property, but the service will not send it, and whatever reads the fixture would go on expecting
// it.
std::vector<Violation> find_leftovers(const CheckedFixture& before, const CheckedFixture& after);

}  // namespace specgate::mocks
