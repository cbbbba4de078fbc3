#include "mocks/answers/leftovers.h"

#include <algorithm>

#include <fmt/format.h>

#include "contracts/messages/read_body.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/model/media_types.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::mocks {
namespace {

// The alternatives that the value meets; or all, if it meets none.
Conjunction met_by(const Json& value, const Conjunction& branches) {
    Conjunction met = branches;
    std::erase_if(met, [&](const Schema* branch) {
        return !is_valid(*branch, value, {Direction::response});
    });
    return met.empty() ? branches : met;
}

const Schema* heir_for(const Json& value, const Schema& schema) {
    if (!schema.discriminator || !value.contains(schema.discriminator->property)) {
        return nullptr;
    }
    const auto& mapping = schema.discriminator->mapping;
    const auto heir = mapping.find(plain_text(value[schema.discriminator->property]));
    return heir != mapping.end() ? heir->second : schema.discriminator->fallback;
}

// The schemas, with all that applies to this value through them.
Conjunction applying_to(const Json& value, const Conjunction& schemas) {
    Conjunction all = with_conjuncts(schemas);
    for (size_t index = 0; index < all.size(); ++index) {
        const Schema& schema = *all[index];
        Conjunction further{heir_for(value, schema)};
        if (further[0] == nullptr) {
            further = met_by(value, schema.one_of);
            std::ranges::copy(met_by(value, schema.any_of), std::back_inserter(further));
        }
        if (schema.condition != nullptr) {
            further.push_back(is_valid(*schema.condition, value) ? schema.then_schema
                                                                 : schema.else_schema);
        }
        for (const auto& [name, dependent] : schema.dependent_schemas) {
            further.push_back(value.contains(name) ? dependent : nullptr);
        }
        for (const Schema* part : with_conjuncts(further)) {
            add_conjuncts(*part, all);
        }
    }
    return all;
}

bool names(const Conjunction& schemas, const std::string& key) {
    return std::ranges::any_of(schemas, [&](const Schema* schema) {
        return schema->properties.contains(key) || std::ranges::count(schema->required, key) > 0 ||
               std::ranges::any_of(schema->pattern_properties,
                                   [&](const auto& entry) { return entry.first.matches(key); });
    });
}

// An object with named properties that has become a map still has a place for each.
bool has_become_map(const Conjunction& before, const Conjunction& after) {
    const auto is_map = [](const Schema* schema) {
        return schema->properties.empty() && schema->additional_properties != nullptr &&
               !schema->additional_properties->source.value().empty() &&
               schema->additional_properties->source.is_object();
    };
    return std::ranges::any_of(after, is_map) && std::ranges::none_of(before, is_map) &&
           property_names(after).empty();
}

struct BodySpot {
    std::string pointer;
    std::string place;  // With "*" for each index.
};

void walk(const Json& value, const Conjunction& before, const Conjunction& after,
          const BodySpot& spot, std::vector<BodySpot>& found) {
    if (value.is_primitive() || before.empty()) {
        return;
    }
    const Conjunction was = applying_to(value, before);
    const Conjunction is = applying_to(value, after);
    size_t index = 0;
    for (const auto& child : value.items()) {
        const std::string& key = child.key();
        const std::string token = "/" + escape_pointer_token(key);
        const bool was_named = value.is_object() && names(was, key);
        const BodySpot own{spot.pointer + token, spot.place + (was_named ? token : "/*")};
        if (value.is_array()) {
            walk(child.value(), schemas_of_item(was, index), schemas_of_item(is, index), own,
                 found);
            ++index;
        } else if (!was_named || names(is, key) || has_become_map(was, is)) {
            walk(child.value(), schemas_of_member(was, key), schemas_of_member(is, key), own,
                 found);
        } else if (std::ranges::count(found, own.place, &BodySpot::place) == 0) {
            found.push_back(own);
        }
    }
}

void add_properties(const Content& before, const Content& after, Node body,
                    std::vector<Violation>& drift) {
    DecodedBody decoded{body.value()};
    if (body.is_text() && (!is_json(before.media_type) || before.is_sequence)) {
        decoded =
            decode_body(before, essence_of(before.media_type), body.text(), Direction::response);
    }
    const Schema was{.items = before.schema};
    const Schema is{.items = after.schema};
    std::vector<BodySpot> found;
    walk(decoded.value.value_or(nullptr), {decoded.is_series ? &was : before.schema},
         {decoded.is_series ? &is : after.schema}, {}, found);
    for (const BodySpot& spot : found) {
        drift.push_back(
            {in_body("removed", spot.place),
             fmt::format("body {} is a property that the spec no longer has", spot.pointer),
             body.nearest_to(spot.pointer).position()});
    }
}

bool has_header(const Response& response, const std::string& name) {
    return std::ranges::any_of(response.headers, [&](const Parameter& header) {
        return lowercase(header.name) == lowercase(name);
    });
}

}  // namespace

std::vector<Violation> find_leftovers(const CheckedFixture& before, const CheckedFixture& after) {
    std::vector<Violation> drift;
    if (before.described == nullptr || after.described == nullptr) {
        return drift;
    }
    const Node root = after.fixture.root();
    for (const auto& [name, node] : root["headers"].members()) {
        if (has_header(*before.described, name) && !has_header(*after.described, name)) {
            drift.push_back({in_header("removed", lowercase(name)),
                             fmt::format("header {} is one that the spec no longer has", name),
                             node.position()});
        }
    }
    if (before.content != nullptr && after.content != nullptr && root["body"]) {
        add_properties(*before.content, *after.content, root["body"], drift);
    }
    return drift;
}

}  // namespace specgate::mocks
