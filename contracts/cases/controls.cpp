#include "contracts/cases/controls.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "specs/samples/sample.h"
#include "specs/schemas/children.h"

namespace specgate::inline contracts {
namespace {

SharedInputs with_value(const Site& site, const Json& value) {
    Inputs inputs = *site.host;
    set_value(inputs, site.place, value);
    return std::make_shared<const Inputs>(std::move(inputs));
}

}  // namespace

SharedInputs control_for(const Site& site, const Variation& variation, const Json& value) {
    if (variation.control) {
        return with_value(site, *variation.control);
    }
    const std::string name = name_of(site.place);
    for (int ordinal = 1; value == site.value() && ordinal <= 3; ++ordinal) {
        const std::optional<Json> other = sample(
            site.schemas, {.direction = Direction::request, .name = name, .ordinal = ordinal});
        if (other && *other != value) {
            return with_value(site, *other);
        }
    }
    return site.host;
}

void describe_addition(const Site& site, Expectation& expected) {
    expected.is_described = !site.has_other_end;
    for (const Place& place : places_of_scalars(*site.host)) {
        const Json& value = *find_value(*site.host, place);
        const Json* earlier = find_value(*site.before, place);
        const std::vector<const Schema*> schemas = schemas_at(*site.host, place);
        const auto has = [&](const auto& test) { return std::ranges::any_of(schemas, test); };
        const auto is_default = [&](const Schema* schema) {
            return schema->default_value && schema->default_value.value() == value;
        };
        if ((earlier != nullptr && *earlier == value) || value.is_boolean() || value.is_null() ||
            listed_values(schemas) || has(is_default)) {
            continue;
        }
        const bool is_bounded = has(
            [](const Schema* schema) { return schema->minimum.value || schema->maximum.value; });
        const bool is_shaped = value.is_number() || has([](const Schema* schema) {
                                   return schema->pattern || !schema->format.empty();
                               });
        const bool has_own_rules = names_an_id(name_of(place)) ||
                                   names_a_password(name_of(place)) ||
                                   format_of(schemas) == "password";
        if (has_own_rules || !is_shaped || (!is_bounded && place == site.place)) {
            expected.is_described = false;
        } else if (!is_bounded) {
            expected.doubts.push_back(name_of(place));
        }
    }
}

}  // namespace specgate::inline contracts
