#include "specs/diff/parameter_groups.h"

#include <algorithm>
#include <string>

#include "specs/schemas/children.h"

namespace specgate::inline specs {
namespace {

bool travels_as_pairs(const Parameter& parameter) {
    const Encoding& encoding = parameter.encoding;
    const bool is_spread =
        encoding.style == Style::deep_object || (encoding.style == Style::form && encoding.explode);
    return (parameter.location == Location::query || parameter.location == Location::cookie) &&
           is_spread && encoding.media_type.empty() && parameter.schema != nullptr;
}

// Whether it says anything of the members together, which single parameters could not say.
bool binds_members(const Schema& schema) {
    return !schema.any_of.empty() || !schema.one_of.empty() || schema.negation != nullptr ||
           schema.condition != nullptr || schema.constant != nullptr ||
           schema.enumeration != nullptr || schema.property_names != nullptr ||
           !schema.pattern_properties.empty() || !schema.dependent_required.empty() ||
           !schema.dependent_schemas.empty() || schema.property_count.least > 0 ||
           schema.property_count.most != SIZE_MAX || schema.allows_nothing;
}

Parameter as_parameter(const Parameter& group, const std::string& name, const Schema& schema) {
    Parameter member = group;
    const bool is_deep = group.encoding.style == Style::deep_object;
    member.name = is_deep ? group.name + "[" + name + "]" : name;
    member.encoding = {.allows_reserved = group.encoding.allows_reserved};
    member.schema = &schema;
    member.examples.clear();
    member.required = std::ranges::any_of(conjuncts_of(*group.schema), [&](const Schema* part) {
        return std::ranges::count(part->required, name) > 0;
    });
    return member;
}

// Empty unless the members alone say all that the group does.
std::vector<Parameter> members_of(const Parameter& group) {
    const Conjunction parts = travels_as_pairs(group) ? conjuncts_of(*group.schema) : Conjunction();
    if (std::ranges::any_of(parts, [](const Schema* part) { return binds_members(*part); })) {
        return {};
    }
    std::vector<Parameter> members;
    for (const Schema* part : parts) {
        for (const auto& [name, schema] : part->properties) {
            members.push_back(as_parameter(group, name, *schema));
        }
    }
    // An optional group with a required member asks for all or nothing, and a required group
    // without one for at least any.
    const bool is_required = std::ranges::any_of(members, &Parameter::required);
    const bool has_each_once = members.size() == property_names(parts).size();
    return is_required == group.required && has_each_once ? members : std::vector<Parameter>();
}

}  // namespace

std::vector<Parameter> ungrouped_parameters(const Operation& operation, const Operation& other) {
    std::vector<Parameter> parameters;
    for (const Parameter& parameter : operation.parameters) {
        const bool has_twin = std::ranges::any_of(other.parameters, [&](const Parameter& twin) {
            return twin.name == parameter.name && twin.location == parameter.location;
        });
        const std::vector<Parameter> members =
            has_twin ? std::vector<Parameter>() : members_of(parameter);
        parameters.insert(parameters.end(), members.begin(), members.end());
        if (members.empty()) {
            parameters.push_back(parameter);
        }
    }
    return parameters;
}

}  // namespace specgate::inline specs
