#include "contracts/resources/identity.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "contracts/resources/view.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

bool is_bare_id(const std::string& name) {
    return names_an_id(name) && split_words(name).size() == 1;
}

std::optional<Naming> naming_of(const Inputs& inputs, const Place& place,
                                const ResourceKind* product) {
    const Json& value = *find_value(inputs, place);
    const std::string name = lowercase(name_of(place));
    const Place holder = parent_of(place);
    const bool is_in_outer_list = inputs.body.is_array() || name == "ids";
    const bool is_outer = (is_in_outer_list ? parent_of(holder) : holder).pointer.empty();
    const KeyFit fit = product != nullptr ? fit_as_key(*product, name_of(place)) : KeyFit::none;
    if (is_outer && (is_bare_id(name) || fit >= KeyFit::close)) {
        return Naming::key;
    }
    if (!value.is_string()) {
        return is_bare_id(name) ? std::optional(Naming::identity) : std::nullopt;
    }
    if (is_outer && (name == "name" || name == "key" || name == "slug")) {
        return Naming::name;
    }
    if (names_an_identity(name_of(place)) || contains(plain_text(value), "@")) {
        return Naming::identity;
    }
    const bool is_free = is_outer && !listed_values(schemas_at(inputs, place));
    return is_free ? std::optional(Naming::text) : std::nullopt;
}

// "id" if the item has one, else its first name; empty if it has neither.
std::string identifier_of(const Json& item) {
    std::string found;
    for (auto member = item.begin(); item.is_object() && member != item.end(); ++member) {
        if (is_bare_id(member.key())) {
            return member.key();
        }
        found = found.empty() && names_an_identity(member.key()) ? member.key() : found;
    }
    return found;
}

// Another id settles it. Of the names one is enough, since a service may rewrite the others.
Agreement compare_members(const Interaction& creation, const std::vector<Place>& marks,
                          const Place& holder, const Json& shown) {
    const View echo(creation, creation.inputs.body);
    Agreement by_id = Agreement::unknown;
    Agreement by_name = Agreement::unknown;
    for (const auto& [name, value] : shown.items()) {
        const Place place = child_of(holder, name);
        const Json* echoed = echo.find(place.pointer);
        const Json* known =
            echoed || is_bare_id(name) ? echoed : find_value(creation.inputs, place);
        const bool tells = names_an_identity(name) || std::ranges::count(marks, place) > 0;
        if (!tells || known == nullptr || value.is_null() || names_a_secret(name)) {
            continue;
        }
        Agreement& agreement = is_bare_id(name) ? by_id : by_name;
        const bool agrees = agreement == Agreement::same || is_alike(*known, &value);
        agreement = agrees ? Agreement::same : Agreement::other;
    }
    return by_id == Agreement::other || by_name == Agreement::unknown ? by_id : by_name;
}

}  // namespace

std::vector<NameInput> names_in(const Inputs& inputs, const ResourceKind* product) {
    std::vector<NameInput> names;
    for (const Place& place : places_of_scalars(inputs)) {
        const Json& value = *find_value(inputs, place);
        const bool travels_as_data =
            place.parameter == nullptr || place.parameter->location == Location::query;
        if (!travels_as_data || name_of(place).empty() || schemas_at(inputs, place).empty() ||
            !(value.is_string() || value.is_number_integer())) {
            continue;
        }
        if (const std::optional<Naming> naming = naming_of(inputs, place, product)) {
            names.push_back({place, *naming});
        }
    }
    return names;
}

std::optional<Json> key_in(const Interaction& creation, const ResourceKind* product) {
    const std::optional<Extract> id =
        find_id(product ? *product : ResourceKind{.key = "id"}, creation);
    return id ? std::optional<Json>(plain_text(id->value)) : std::nullopt;
}

bool is_list(const Interaction& read) {
    return is_success(read.response.status) &&
           find_list(parse_json(read.response.body).value_or(nullptr));
}

std::vector<Json> items_in(const Interaction& list) {
    const Json body = parse_json(list.response.body).value_or(nullptr);
    const std::optional<std::string> pointer = find_list(body);
    return pointer ? find_at(body, *pointer)->get<std::vector<Json>>() : std::vector<Json>();
}

const Json* find_same_item(const std::vector<Json>& items, const Json& item) {
    const std::string name = identifier_of(item);
    const auto found = std::ranges::find_if(items, [&](const Json& other) {
        return !name.empty() && other.contains(name) && other.at(name) == item.at(name);
    });
    return found == items.end() ? nullptr : &*found;
}

// Where the item's outer members tell nothing, those of a member such as `metadata` may.
Agreement compare_identities(const Interaction& creation, const std::vector<Place>& marks,
                             const Interaction& read) {
    const View view(read, creation.inputs.body);
    const Json* item = view.find("");
    if (item == nullptr || !item->is_object()) {
        return Agreement::unknown;
    }
    Agreement agreement = compare_members(creation, marks, {}, *item);
    for (const auto& [name, value] : item->items()) {
        if (agreement == Agreement::unknown && holds_own_fields(name) && value.is_object()) {
            agreement = compare_members(creation, marks, child_of({}, name), value);
        }
    }
    return agreement;
}

}  // namespace specgate::inline contracts
