// Ids that satisfy both the path parameter's schema and the property's.
#pragma once

#include <optional>

#include "mocks/state/roles.h"
#include "specs/samples/sample.h"

namespace specgate::mocks {

// The value as the kind's path parameter reads it; nothing if it cannot be one.
std::optional<Json> as_id(const Json& value, const Kind& kind);

// The value, or else its text or its number, whichever the schemas allow first.
std::optional<Json> retyped(const Json& value, const Conjunction& schemas);

// Different serials tend to give different ids, and whole numbers count up.
std::optional<Json> make_id(const Kind& kind, const Conjunction& property, SampleRules rules,
                            size_t serial);

}  // namespace specgate::mocks
