// Where a message holds an item or a list of items, going by its schema.
#pragma once

#include <optional>
#include <string>

#include "contracts/resources/resources.h"
#include "specs/schemas/schema.h"

namespace specgate::mocks {

struct Site {
    std::string pointer;  // "/data", or empty for the whole body.
    Conjunction schemas;  // Of the item; in a list, of each.
};

// `schema` and `resource` may be null.
Site find_item_site(const Schema* schema, const ResourceKind* resource);
std::optional<Site> find_list_site(const Schema* schema, const ResourceKind* resource);

struct KeyProperty {
    std::string name;      // Empty if there is none.
    bool is_firm = false;  // Otherwise it is a guess, such as "name" for "{pet}".
};

// The property that holds an item's id.
KeyProperty find_key_property(const Conjunction& schemas, const ResourceKind* resource);

}  // namespace specgate::mocks
