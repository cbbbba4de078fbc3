// The places inside an object or a list at which two shapes can be compared.
#pragma once

#include <string>
#include <vector>

#include "specs/compare/shape.h"

namespace specgate::inline specs {

struct Slot {
    enum Kind { property, pattern_property, other_property, prefix_item, other_item };

    Kind kind = property;
    std::string name;  // A property's, or a pattern.
    size_t index = 0;  // Of an item; for the other items, of the first.
};

// Between them they cover every member or item that both shapes allow.
std::vector<Slot> slots_of(const Shape& first, const Shape& second);

// The subschemas that evaluate members or items for some values and not for others. Beside them,
// an `unevaluated*` belongs to no slot, and is a facet.
Conjunction chance_evaluators_of(const Schema& owner);

// Whether each slot that `own` surely evaluates in the shape, `other` surely evaluates too.
bool evaluates_no_more(const Shape& shape, const Schema& own, const Schema& other);

// What a value in the slot must satisfy.
Conjunction schemas_in(const Shape& shape, const Slot& slot, Direction direction);

// The part that lists the property under `properties`, or under `required`; or null.
const Schema* find_describer(const Shape& shape, const std::string& name);
const Schema* find_requirer(const Shape& shape, const std::string& name, Direction direction);

// Whether the property is readOnly in a request, or writeOnly in a response.
bool withholds(const Shape& shape, const std::string& name, Direction direction);

// "/price", "/0" or "/*"
std::string step_to(const Slot& slot);

}  // namespace specgate::inline specs
