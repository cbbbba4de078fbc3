#include "specs/schemas/plain_keywords.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "specs/schemas/values.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

const Json* value_of(Node node) {
    return node ? &node.value() : nullptr;
}

Type read_type(Node node) {
    // YAML reads an unquoted `null` in a list of types as the value.
    const std::string name = node.value().is_null() ? "null" : node.text();
    for (const Type type : {Type::null, Type::boolean, Type::integer, Type::number, Type::string,
                            Type::array, Type::object}) {
        if (name_of(type) == name) {
            return type;
        }
    }
    node.fail("\"" + name +
              "\" is not a type; use string, number, integer, boolean, array, object or null");
}

void read_types(Schema& schema, Dialect dialect) {
    const Node type = schema.source["type"];
    if (type.is_text() && type.text() == "file") {
        schema.types = {Type::string};
        schema.format = "binary";
    } else if (type) {
        std::vector<Type> types;
        for (const Node& name : type.is_list() ? type.items() : std::vector{type}) {
            types.push_back(read_type(name));
        }
        schema.types = std::move(types);
    }
    if (dialect == Dialect::openapi30 || dialect == Dialect::swagger2) {
        schema.nullable =
            schema.source["nullable"].flag_or(schema.source["x-nullable"].flag_or(false));
    }
}

const Json* read_number(Node node) {
    if (node) {
        node.number();
    }
    return value_of(node);
}

// Draft 4 marks a bound as exclusive; later drafts give a second bound, and the tighter counts.
Bound read_bound(Node inclusive, Node exclusive, int tighter_sign) {
    const Json* plain = read_number(inclusive);
    if (!exclusive || exclusive.value().is_boolean()) {
        return {plain, exclusive.flag_or(false)};
    }
    const Json* strict = read_number(exclusive);
    const bool plain_is_tighter = plain && (exact(*plain) - exact(*strict)) * tighter_sign > 0;
    return plain_is_tighter ? Bound{plain} : Bound{strict, true};
}

size_t read_count(Node node, size_t fallback) {
    if (!node) {
        return fallback;
    }
    if (node.number() < 0) {
        node.fail("a length or a count cannot be negative");
    }
    return static_cast<size_t>(std::min(node.number(), 1e18));
}

void read_counts(Node node, const std::string& noun, CountRange& range) {
    range = {read_count(node["min" + noun], range.least),
             read_count(node["max" + noun], range.most)};
}

const Json* read_enumeration(Node node) {
    if (node && !node.is_list()) {
        node.fail("enum must be a list");
    }
    return value_of(node);
}

const Json* read_step(Node node) {
    if (read_number(node) != nullptr && exact(node.value()) <= 0) {
        node.fail("multipleOf must be above 0");
    }
    return value_of(node);
}

}  // namespace

void read_assertions(Schema& schema, Dialect dialect, Remarks& remarks) {
    const Node node = schema.source;
    remarks.attempt([&] { read_types(schema, dialect); });
    schema.constant = value_of(node["const"]);
    remarks.attempt([&] { schema.enumeration = read_enumeration(node["enum"]); });

    remarks.attempt(
        [&] { schema.minimum = read_bound(node["minimum"], node["exclusiveMinimum"], 1); });
    remarks.attempt(
        [&] { schema.maximum = read_bound(node["maximum"], node["exclusiveMaximum"], -1); });
    remarks.attempt([&] { schema.multiple_of = read_step(node["multipleOf"]); });

    remarks.attempt([&] { read_counts(node, "Length", schema.length); });
    remarks.attempt([&] { read_counts(node, "Items", schema.item_count); });
    remarks.attempt([&] { read_counts(node, "Contains", schema.contains_count); });
    remarks.attempt([&] { read_counts(node, "Properties", schema.property_count); });
    remarks.attempt([&] { schema.unique_items = node["uniqueItems"].flag_or(false); });

    // A Swagger 2.0 parameter is its own schema, and has `required: true`.
    if (node["required"] && !node["required"].value().is_boolean()) {
        remarks.attempt([&] { schema.required = node["required"].texts(); });
    }
}

void read_annotations(Schema& schema, Dialect dialect, Remarks& remarks) {
    const Node node = schema.source;
    remarks.attempt([&] { schema.format = node["format"].text(); });
    if (dialect != Dialect::draft4) {
        remarks.attempt([&] { schema.read_only = node["readOnly"].flag_or(false); });
        remarks.attempt([&] { schema.write_only = node["writeOnly"].flag_or(false); });
    }
    if (schema.format.empty() && node["contentMediaType"] && !node["contentEncoding"]) {
        schema.format = "binary";  // How OpenAPI 3.1 describes a file.
    }
    if (node["contentEncoding"].is_text()) {
        schema.content_encoding = lowercase(node["contentEncoding"].text());
    }
    if (node["contentMediaType"].is_text()) {
        schema.content_media_type = lowercase(node["contentMediaType"].text());
    }
    if (node["examples"].is_list()) {
        schema.examples = node["examples"].items();
    }
    for (const Node& example : {node["example"], node["x-example"]}) {
        if (example) {
            schema.examples.push_back(example);
        }
    }
    schema.default_value = node["default"];
}

}  // namespace specgate::inline specs
