// A compiled schema. Every dialect compiles to this one shape, with the meaning of 2020-12.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "specs/documents/document.h"
#include "specs/schemas/pattern.h"

namespace specgate::inline specs {

enum class Dialect { draft4, swagger2, openapi30, draft2020 };

enum class Type { null, boolean, integer, number, string, array, object };

// Which way a value travels. readOnly and writeOnly depend on it.
enum class Direction { either, request, response };

struct Schema;

struct Bound {
    const Json* value = nullptr;
    bool exclusive = false;
};

struct CountRange {
    size_t least = 0;
    size_t most = SIZE_MAX;

    bool holds(size_t count) const { return least <= count && count <= most; }
};

struct Discriminator {
    std::string property;
    std::map<std::string, const Schema*> mapping;  // The written mapping, and the implied names.
    const Schema* fallback = nullptr;              // defaultMapping
    std::set<const Schema*> targets;               // Those of the mapping.
    bool has_written_mapping = false;
};

using SchemasByName = std::map<std::string, const Schema*>;

struct Schema {
    Node source;
    bool allows_nothing = false;  // The schema `false`.

    std::vector<Type> types;  // Empty allows all.
    bool nullable = false;    // Null passes the type and the compositions, as OpenAPI 3.0 has it.
    const Json* constant = nullptr;
    const Json* enumeration = nullptr;
    std::string format;
    bool read_only = false;
    bool write_only = false;
    std::vector<Node> examples;
    Node default_value;

    Bound minimum;
    Bound maximum;
    const Json* multiple_of = nullptr;

    CountRange length;
    std::optional<Pattern> pattern;
    std::string content_encoding;
    std::string content_media_type;
    const Schema* content_schema = nullptr;

    std::vector<const Schema*> prefix_items;
    const Schema* items = nullptr;
    const Schema* contains = nullptr;
    const Schema* unevaluated_items = nullptr;
    CountRange item_count;
    CountRange contains_count{.least = 1};
    bool unique_items = false;

    SchemasByName properties;
    std::vector<std::pair<Pattern, const Schema*>> pattern_properties;
    const Schema* additional_properties = nullptr;
    const Schema* unevaluated_properties = nullptr;
    const Schema* property_names = nullptr;
    CountRange property_count;
    std::vector<std::string> required;
    std::map<std::string, std::vector<std::string>> dependent_required;
    SchemasByName dependent_schemas;

    const Schema* reference = nullptr;
    std::string dynamic_anchor;  // If set, the outermost resource with this anchor overrides it.
    const SchemasByName* resource_anchors = nullptr;  // The $dynamicAnchors of its own resource.
    std::vector<const Schema*> all_of;
    std::vector<const Schema*> any_of;
    std::vector<const Schema*> one_of;
    const Schema* negation = nullptr;
    const Schema* condition = nullptr;
    const Schema* then_schema = nullptr;
    const Schema* else_schema = nullptr;
    std::optional<Discriminator> discriminator;
};

// Schemas that one value must all satisfy.
using Conjunction = std::vector<const Schema*>;

// Adds `schema`, and all that it includes by $ref and allOf, unless they are there already.
void add_conjuncts(const Schema& schema, Conjunction& conjunction);
Conjunction conjuncts_of(const Schema& schema);

// Whether the schema is readOnly in a request, or writeOnly in a response.
bool is_withheld(const Schema& schema, Direction direction);

// Whether the schema describes a file's bytes.
bool is_binary(const Schema& schema);

std::string_view name_of(Type type);

}  // namespace specgate::inline specs
