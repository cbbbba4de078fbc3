// The values by which a service tells one record from another.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "contracts/resources/creation.h"

namespace specgate::inline contracts {

// How likely a service is to look a record up by an input, from least to most.
enum class Naming {
    text,      // Any other free text at the top of the body.
    identity,  // "email", "title"
    name,      // "name", "slug"
    key,       // "id", or what the item's path takes.
};

struct NameInput {
    Place place;
    Naming naming = Naming::text;
};

// The inputs of a creation by which it might find a record that exists. `product` may be null.
std::vector<NameInput> names_in(const Inputs& inputs, const ResourceKind* product);

// The key that the answer to a creation gives, if any. `product` may be null.
std::optional<Json> key_in(const Interaction& creation, const ResourceKind* product);

// Whether the answer is a success that shows a list, and that list's items.
bool is_list(const Interaction& read);
std::vector<Json> items_in(const Interaction& list);

// The one among the items that has the same id as `item`, or else the same name. Null if none has.
const Json* find_same_item(const std::vector<Json>& items, const Json& item);

enum class Agreement { same, other, unknown };

// Whether a read shows the record that a creation answered with. `marks` are the places of values
// that only the tests would send.
Agreement compare_identities(const Interaction& creation, const std::vector<Place>& marks,
                             const Interaction& read);

}  // namespace specgate::inline contracts
