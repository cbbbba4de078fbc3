// Keywords that hold schemas, but not for one place in the value.
#include <algorithm>

#include <fmt/format.h>

#include "specs/compare/facets.h"
#include "specs/compare/inclusion.h"
#include "specs/compare/pattern_inclusion.h"
#include "specs/compare/slots.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/content.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

// Whether one part of the shape says enough by itself.
template <bool (*implies)(const Schema& part, const Schema& demand, Inclusion& inclusion)>
bool by_one_part(const Shape& shape, const Schema& demand, Inclusion& inclusion) {
    static const Schema blank;
    return std::ranges::any_of(
               shape.parts,
               [&](const Schema* part) { return implies(*part, demand, inclusion); }) ||
           implies(blank, demand, inclusion);
}

std::string brief(const Schema* schema) {
    constexpr size_t max_length = 60;
    return schema != nullptr && schema->source
               ? abbreviate(compact_json(schema->source.value()), max_length)
               : "{}";
}

bool take_contains(const Schema& from, Schema& to) {
    to.contains = from.contains;
    to.contains_count = from.contains_count;
    return from.contains != nullptr &&
           (from.contains_count.least > 0 || from.contains_count.most < SIZE_MAX);
}

bool contains_as_much(const Schema& part, const Schema& demand, Inclusion& inclusion) {
    const CountRange& has = part.contains_count;
    const CountRange& wanted = demand.contains_count;
    return part.contains != nullptr &&
           (wanted.least == 0 ||
            (has.least >= wanted.least && inclusion.holds({part.contains}, {demand.contains}))) &&
           (wanted.most == SIZE_MAX ||
            (has.most <= wanted.most && inclusion.holds({demand.contains}, {part.contains})));
}

std::string describe_contains(const Schema& schema) {
    const auto [least, most] = schema.contains_count;
    return fmt::format(
        "contains {} {} times", brief(schema.contains),
        most == SIZE_MAX ? fmt::format("{} or more", least) : fmt::format("{} to {}", least, most));
}

bool take_names(const Schema& from, Schema& to) {
    to.property_names = from.property_names;
    return from.property_names != nullptr;
}

bool limits_names(const Schema& part, const Schema& demand, Inclusion& inclusion) {
    static const Schema text{.types = {Type::string}};
    return inclusion.holds({&text, part.property_names}, {demand.property_names});
}

bool take_patterns(const Schema& from, Schema& to) {
    to.pattern_properties = from.pattern_properties;
    return !from.pattern_properties.empty();
}

// Whether a member satisfies `wanted` if its name matches both `pattern` and another of the
// shape's.
bool keeps_overlaps(const Shape& shape, const std::string& pattern, const Schema* wanted,
                    Inclusion& inclusion) {
    Conjunction own;
    std::vector<std::pair<std::string, const Schema*>> others;
    for (const Schema* part : shape.parts) {
        for (const auto& [key, member] : part->pattern_properties) {
            if (key.source() == pattern) {
                own.push_back(member);
            } else {
                others.emplace_back(key.source(), member);
            }
        }
    }
    const auto is_harmless = [&](const auto& other) {
        Conjunction known = own;
        known.push_back(other.second);
        return inclusion.holds(known, {wanted}) || are_disjoint(pattern, other.first);
    };
    return inclusion.holds(own, {wanted}) || std::ranges::all_of(others, is_harmless);
}

// A pattern's slot takes a shape without that pattern at its `additionalProperties`, which a name
// escapes by matching another. That is checked here; what fails in the slot is told there.
bool keeps_patterns(const Shape& shape, const Schema& demand, Inclusion& inclusion) {
    const Direction direction = inclusion.sets().rules().direction;
    return std::ranges::all_of(demand.pattern_properties, [&](const auto& wanted) {
        const Slot slot{Slot::pattern_property, wanted.first.source()};
        return !inclusion.holds(schemas_in(shape, slot, direction), {wanted.second}) ||
               keeps_overlaps(shape, slot.name, wanted.second, inclusion);
    });
}

bool take_dependent_schemas(const Schema& from, Schema& to) {
    to.dependent_schemas = from.dependent_schemas;
    return !from.dependent_schemas.empty();
}

bool keeps_dependent_schemas(const Shape& shape, const Schema& demand, Inclusion& inclusion) {
    static const Schema object{.types = {Type::object}};
    return std::ranges::all_of(demand.dependent_schemas, [&](const auto& wanted) {
        Conjunction known{&object};
        for (const Schema* part : shape.parts) {
            if (part->dependent_schemas.contains(wanted.first)) {
                known.push_back(part->dependent_schemas.at(wanted.first));
            }
        }
        return inclusion.holds(known, {wanted.second});
    });
}

bool take_negation(const Schema& from, Schema& to) {
    to.negation = from.negation;
    return from.negation != nullptr;
}

bool refuses_as_much(const Schema& part, const Schema& demand, Inclusion& inclusion) {
    return part.negation != nullptr && inclusion.holds({demand.negation}, {part.negation});
}

bool keeps_negation(const Shape& shape, const Schema& demand, Inclusion& inclusion) {
    return by_one_part<refuses_as_much>(shape, demand, inclusion) ||
           inclusion.excludes(shape, *demand.negation);
}

bool take_condition(const Schema& from, Schema& to) {
    to.condition = from.condition;
    to.then_schema = from.then_schema;
    to.else_schema = from.else_schema;
    return from.condition != nullptr &&
           (from.then_schema != nullptr || from.else_schema != nullptr);
}

bool branches_alike(const Schema& part, const Schema& demand, Inclusion& inclusion) {
    return (part.condition == nullptr ||
            inclusion.holds_both_ways({part.condition}, {demand.condition})) &&
           inclusion.holds({part.condition != nullptr ? part.then_schema : nullptr},
                           {demand.then_schema}) &&
           inclusion.holds({part.condition != nullptr ? part.else_schema : nullptr},
                           {demand.else_schema});
}

std::string describe_condition(const Schema& schema) {
    return fmt::format("if {} then {} else {}", brief(schema.condition), brief(schema.then_schema),
                       brief(schema.else_schema));
}

bool says_any_bytes(const Schema& schema) {
    return schema.content_media_type.empty() ||
           schema.content_media_type == "application/octet-stream";
}

bool take_content(const Schema& from, Schema& to) {
    to.content_encoding = from.content_encoding;
    to.content_media_type = from.content_media_type;
    to.content_schema = from.content_schema;
    return !from.content_encoding.empty() || !says_any_bytes(from) ||
           from.content_schema != nullptr;
}

// OpenAPI 3.0 writes `contentEncoding: base64` as a format.
bool has_same_content(const Schema& part, const Schema& demand, Inclusion& inclusion) {
    const bool is_base64 = part.format == "byte" || part.format == "base64";
    return (is_base64 ? "base64" : part.content_encoding) == demand.content_encoding &&
           (says_any_bytes(demand) || part.content_media_type == demand.content_media_type) &&
           inclusion.holds({part.content_schema}, {demand.content_schema});
}

template <const Schema* Schema::*rest>
struct Unevaluated {
    // What it means depends on all its neighbours, so it cannot be taken alone.
    static bool take(const Schema& from, Schema& to) {
        to.reference = &from;
        return from.*rest != nullptr && !chance_evaluators_of(from).empty();
    }

    static bool is_met(const Shape& shape, const Schema& demand, Inclusion& inclusion) {
        return std::ranges::any_of(shape.parts, [&](const Schema* part) {
            return part->*rest != nullptr && inclusion.holds({part->*rest}, {demand.*rest}) &&
                   inclusion.identity().holds(chance_evaluators_of(*part),
                                              chance_evaluators_of(demand)) &&
                   evaluates_no_more(shape, *part, demand);
        });
    }
};

bool take_alternatives(const Schema& from, Schema& to) {
    to.one_of = from.one_of;
    to.any_of = from.any_of;
    to.discriminator = from.discriminator;
    return !from.one_of.empty() || !from.any_of.empty() || from.discriminator;
}

bool has_same_alternatives(const Schema& part, const Schema& demand, Inclusion& inclusion) {
    Schema own;
    Schema wanted;
    take_alternatives(part, own);
    take_alternatives(demand, wanted);
    ValueSets& sets = inclusion.sets();
    return inclusion.identity().holds({sets.adopt(std::move(own))},
                                      {sets.adopt(std::move(wanted))});
}

// What a resource binds for the `$dynamicRef`s of the schemas that it uses.
bool take_anchors(const Schema& from, Schema& to) {
    to.resource_anchors = from.resource_anchors;
    to.reference = from.reference;
    return from.resource_anchors != nullptr && from.source["$defs"];
}

bool binds_alike(const Schema& part, const Schema& demand, Inclusion& inclusion) {
    return part.resource_anchors != nullptr &&
           std::ranges::all_of(*demand.resource_anchors, [&](const auto& wanted) {
               const auto bound = part.resource_anchors->find(wanted.first);
               return bound != part.resource_anchors->end() &&
                      inclusion.holds({bound->second}, {wanted.second});
           });
}

}  // namespace

std::vector<Facet> nested_facets() {
    using Items = Unevaluated<&Schema::unevaluated_items>;
    using Members = Unevaluated<&Schema::unevaluated_properties>;
    return {
        {"content", Type::string, take_content, by_one_part<has_same_content>, describe_content},
        {"contains", Type::array, take_contains, by_one_part<contains_as_much>, describe_contains},
        {"propertyNames", Type::object, take_names, by_one_part<limits_names>},
        {"patternProperties", Type::object, take_patterns, keeps_patterns},
        {"dependentSchemas", Type::object, take_dependent_schemas, keeps_dependent_schemas},
        {"unevaluatedItems", Type::array, Items::take, Items::is_met},
        {"unevaluatedProperties", Type::object, Members::take, Members::is_met},
        {"not", std::nullopt, take_negation, keeps_negation},
        {"if", std::nullopt, take_condition, by_one_part<branches_alike>, describe_condition},
        {"oneOf", std::nullopt, take_alternatives, by_one_part<has_same_alternatives>},
        {"$dynamicAnchor", std::nullopt, take_anchors, by_one_part<binds_alike>},
    };
}

}  // namespace specgate::inline specs
