// Makes stored data fit the schema of a response.
#pragma once

#include <optional>

#include "specs/samples/sample.h"

namespace specgate::mocks {

// Without what is writeOnly, and without the properties that a schema with named ones does not
// name.
Json described_part(const Json& value, const Conjunction& schemas);

// Without the properties that may not travel in that direction.
Json travelling_part(const Json& value, const Conjunction& schemas, Direction direction);

// The described part, with what the schemas refuse left out and what they require made up.
std::optional<Json> fit_to(const Json& value, const Conjunction& schemas, const SampleRules& rules);

}  // namespace specgate::mocks
