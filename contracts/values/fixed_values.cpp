#include "contracts/values/fixed_values.h"

#include <algorithm>

#include "contracts/http/operation_pattern.h"
#include "contracts/values/own_values.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/schemas/children.h"
#include "specs/schemas/evaluate.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

constexpr std::string_view unique_mark = "{unique}";

// "query.limit" or "body.items.sku": list indexes are left out.
std::string qualified_name(const Place& place) {
    const Parameter* parameter = place.parameter;
    std::vector<std::string> parts{"body"};
    if (parameter != nullptr) {
        parts = {std::string(name_of(parameter->location)), parameter->name};
    }
    for (const std::string& token : pointer_tokens(place.pointer)) {
        if (token.find_first_not_of("0123456789") != std::string::npos) {
            parts.push_back(token);
        }
    }
    return join(parts, ".");
}

bool is_called(const Place& place, const std::string& name) {
    if (place.parameter != nullptr && place.parameter->location == Location::header) {
        return lowercase(name) == lowercase(name_of(place)) ||
               lowercase(name) == lowercase(qualified_name(place));
    }
    return name == name_of(place) || name == qualified_name(place);
}

}  // namespace

std::optional<Json> fitted(const Json& value, const std::vector<const Schema*>& schemas) {
    std::vector<Json> readings{value};
    if (value.is_primitive()) {
        readings.emplace_back(plain_text(value));
        readings.push_back(parse_json(plain_text(value)).value_or(value));
    }
    for (const Json& reading : readings) {
        if (schemas.empty() || is_valid(*schemas.front(), reading)) {
            return reading;
        }
    }
    return std::nullopt;
}

FixedValues::FixedValues(const std::vector<FixedValue>& values, const Operation& operation)
    : operation_(operation) {
    for (const FixedValue& value : values) {
        if (value.operations.empty() || matches_operation(value.operations, operation)) {
            values_.push_back(&value);
        }
    }
    std::ranges::stable_sort(values_, std::greater(), [](const FixedValue* value) {
        return std::pair(value->operations.size(), value->name.size());
    });
}

std::optional<Json> FixedValues::find(const Place& place,
                                      const std::vector<const Schema*>& schemas) const {
    for (const FixedValue* value : values_) {
        if (!is_called(place, value->name)) {
            continue;
        }
        const std::string json =
            replace_all(value->json, unique_mark, unique_part(seed_of(name_of(operation_))));
        if (std::optional<Json> fitting = fitted(Json::parse(json), schemas)) {
            return fitting;
        }
    }
    return std::nullopt;
}

std::optional<Json> FixedValues::find(const Parameter& parameter) const {
    return find({&parameter}, with_conjuncts({parameter.schema}));
}

void FixedValues::apply(Inputs& inputs) const {
    if (values_.empty()) {
        return;
    }
    for (const Parameter& parameter : operation_.parameters) {
        if (std::optional<Json> value = find(parameter)) {
            inputs.parameters[&parameter] = std::move(*value);
        }
    }
    if (inputs.content != nullptr && inputs.content->schema != nullptr) {
        apply_within(inputs, {});
    }
}

void FixedValues::apply_within(Inputs& inputs, const Place& place) const {
    const Json within = *find_value(inputs, place);
    if (within.is_primitive()) {
        return;
    }
    for (const auto& child : within.items()) {
        apply_within(inputs, child_of(place, child.key()));
    }
    for (const std::string& name : property_names(schemas_at(inputs, place))) {
        const Place member = child_of(place, name);
        const std::optional<Json> value = find(member, schemas_at(inputs, member));
        if (!value || !within.is_object()) {
            continue;
        }
        // The property may be readOnly, or belong to another alternative.
        Inputs changed = inputs;
        set_value(changed, member, *value);
        if (is_valid(*inputs.content->schema, changed.body, {Direction::request})) {
            inputs = std::move(changed);
        }
    }
}

bool FixedValues::holds(const Inputs& inputs, const Place& place) const {
    const Json* value = values_.empty() ? nullptr : find_value(inputs, place);
    if (value == nullptr || has_unique_part(*value)) {
        return false;
    }
    return find(place, schemas_at(inputs, place)) == *value ||
           (!place.pointer.empty() && holds(inputs, parent_of(place)));
}

bool FixedValues::pins(const Inputs& inputs, const Place& place) const {
    FixedValues own = *this;
    std::erase_if(own.values_, [&](const FixedValue* value) {
        return !value->operations.starts_with(operation_.method + " ");
    });
    return own.holds(inputs, place);
}

bool FixedValues::fit_anywhere() const {
    const auto takes_one = [&](const Parameter& parameter) { return find(parameter).has_value(); };
    const auto holds_one = [&](const Content& content) {
        std::set<const Schema*> seen;
        return fit_within({}, content.schema, seen);
    };
    return std::ranges::any_of(operation_.parameters, takes_one) ||
           (operation_.body && std::ranges::any_of(operation_.body->contents, holds_one));
}

bool FixedValues::fit_within(const Place& place, const Schema* schema,
                             std::set<const Schema*>& seen) const {
    if (values_.empty() || !seen.insert(schema).second) {
        return false;
    }
    for (const Schema* part : with_alternatives({schema})) {
        for (const auto& [name, member] : part->properties) {
            const Place inner = child_of(place, name);
            if (find(inner, {member}) || fit_within(inner, member, seen)) {
                return true;
            }
        }
        if (fit_within(place, part->items, seen)) {
            return true;
        }
    }
    return false;
}

}  // namespace specgate::inline contracts
