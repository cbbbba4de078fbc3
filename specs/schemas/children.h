// Which schemas apply to the items and members of a value.
#pragma once

#include <optional>
#include <string>

#include "specs/schemas/schema.h"

namespace specgate::inline specs {

Conjunction schemas_of_item(const Conjunction& schemas, size_t index);
Conjunction schemas_of_member(const Conjunction& schemas, const std::string& name);

// The schemas, with all that they include by $ref and allOf.
Conjunction with_conjuncts(const Conjunction& schemas);

// The schemas, with all that they include and every alternative: whatever may apply to a value.
std::vector<const Schema*> with_alternatives(const Conjunction& schemas);

// Whatever may apply at a JSON pointer into a value of `schema`, which may be null. Empty where
// the schema does not name the place.
std::vector<const Schema*> schemas_at(const Schema* schema, const std::string& pointer);

// The properties that any of the schemas names.
std::set<std::string> property_names(const std::vector<const Schema*>& schemas);

bool any_has_type(const std::vector<const Schema*>& schemas, Type type);

// The first `format` among the schemas; empty if there is none.
std::string format_of(const std::vector<const Schema*>& schemas);

// The values that an enum or a const allows; nothing if there is neither.
std::optional<Json> listed_values(const std::vector<const Schema*>& schemas);

}  // namespace specgate::inline specs
