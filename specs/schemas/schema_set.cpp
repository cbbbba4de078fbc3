#include "specs/schemas/schema_set.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/schemas/pending.h"
#include "specs/schemas/plain_keywords.h"

namespace specgate::inline specs {

SchemaSet::SchemaSet(DocumentSet& documents, Dialect dialect)
    : remarks_(documents.remarks()), resources_(documents, dialect) {}

const Schema* SchemaSet::compile(Node node) {
    const Schema* schema = declare(node);
    while (!undefined_.empty()) {
        Schema* next = undefined_.back();
        undefined_.pop_back();
        remarks_.attempt([&] { define(*next); });
    }
    return schema;
}

const Schema* SchemaSet::adopt(Schema schema) {
    return &schemas_.emplace_back(std::move(schema));
}

std::vector<const Schema*> SchemaSet::all() const {
    std::vector<const Schema*> all;
    all.reserve(schemas_.size());
    for (const Schema& schema : schemas_) {
        all.push_back(&schema);
    }
    return all;
}

const Schema* SchemaSet::declare(Node node) {
    if (!node) {
        return nullptr;
    }
    const auto [known, is_new] = by_source_.try_emplace(&node.value());
    if (is_new) {
        undefined_.push_back(&schemas_.emplace_back(Schema{.source = node}));
        known->second = undefined_.back();
    }
    return known->second;
}

std::vector<const Schema*> SchemaSet::declare_each(Node list) {
    std::vector<const Schema*> schemas;
    remarks_.attempt([&] {
        for (const Node& item : list.items()) {
            schemas.push_back(declare(item));
        }
    });
    return schemas;
}

std::vector<std::pair<std::string, Node>> SchemaSet::members_of(Node node) {
    std::vector<std::pair<std::string, Node>> members;
    remarks_.attempt([&] { members = node.members(); });
    return members;
}

const SchemasByName* SchemaSet::dynamic_anchors_of(const Resource& resource) {
    if (resource.dynamic_anchors.empty()) {
        return nullptr;
    }
    SchemasByName& anchors = dynamic_anchors_[&resource];
    for (const auto& [name, node] : resource.dynamic_anchors) {
        anchors[name] = declare(node);
    }
    return &anchors;
}

Pattern SchemaSet::compile_pattern(const std::string& source, Node where) {
    const Pattern& pattern = patterns_.try_emplace(source, source).first->second;
    if (!pattern.flaw().empty()) {
        remarks_.add(Severity::breach, where.position(),
                     "this pattern is not checked: " + pattern.flaw());
    }
    return pattern;
}

void SchemaSet::define(Schema& schema) {
    const Node node = schema.source;
    if (node.value().is_boolean()) {
        schema.allows_nothing = !node.value().get<bool>();
        return;
    }
    if (!node.is_object()) {
        node.fail("expected a schema, found " + describe_value(node.value()));
    }
    warn_of_bare_pending(node, remarks_);
    const Resource& resource = resources_.resource_of(node);
    remarks_.attempt([&] { define_references(schema, resource); });
    if (schema.reference != nullptr && resource.dialect != Dialect::draft2020) {
        return;  // Before 2020-12, whatever stands beside a $ref is ignored.
    }
    read_annotations(schema, resource.dialect, remarks_);
    if (resource.validates) {
        read_assertions(schema, resource.dialect, remarks_);
        if (const Node pattern = node["pattern"]) {
            remarks_.attempt([&] { schema.pattern = compile_pattern(pattern.text(), pattern); });
        }
    }
    schema.content_schema = declare(node["contentSchema"]);
    define_items(schema);
    define_properties(schema);
    remarks_.attempt([&] { define_dependencies(schema); });
    define_compositions(schema);
    if (resource.dialect != Dialect::draft4 && node["discriminator"]) {
        define_discriminator(schema, resource);
    }
}

void SchemaSet::define_references(Schema& schema, const Resource& resource) {
    schema.resource_anchors = dynamic_anchors_of(resource);
    if (const Node reference = schema.source["$ref"]) {
        schema.reference = declare(resources_.resolve(reference, resource));
    }
    if (const Node reference = schema.source["$dynamicRef"]) {
        const Node target = resources_.resolve(reference, resource);
        if (schema.reference != nullptr) {
            schema.all_of.push_back(schema.reference);
        }
        schema.reference = declare(target);
        const std::string anchor = parse_reference(reference.text()).fragment;
        schema.dynamic_anchor = target["$dynamicAnchor"].text() == anchor ? anchor : "";
    }
}

void SchemaSet::define_items(Schema& schema) {
    const Node node = schema.source;
    const bool is_old_tuple = node["items"].is_list();
    schema.prefix_items = declare_each(node[is_old_tuple ? "items" : "prefixItems"]);
    schema.items = declare(node[is_old_tuple ? "additionalItems" : "items"]);
    schema.contains = declare(node["contains"]);
    schema.unevaluated_items = declare(node["unevaluatedItems"]);
}

void SchemaSet::define_properties(Schema& schema) {
    const Node node = schema.source;
    for (const auto& [name, property] : members_of(node["properties"])) {
        schema.properties[name] = declare(property);
    }
    for (const auto& [source, property] : members_of(node["patternProperties"])) {
        schema.pattern_properties.emplace_back(compile_pattern(source, property),
                                               declare(property));
    }
    schema.additional_properties = declare(node["additionalProperties"]);
    schema.unevaluated_properties = declare(node["unevaluatedProperties"]);
    schema.property_names = declare(node["propertyNames"]);
}

void SchemaSet::define_dependencies(Schema& schema) {
    for (const char* keyword : {"dependencies", "dependentRequired", "dependentSchemas"}) {
        for (const auto& [name, dependency] : schema.source[keyword].members()) {
            if (dependency.is_list()) {
                schema.dependent_required[name] = dependency.texts();
            } else {
                schema.dependent_schemas[name] = declare(dependency);
            }
        }
    }
}

void SchemaSet::define_compositions(Schema& schema) {
    const Node node = schema.source;
    std::ranges::copy(declare_each(node["allOf"]), std::back_inserter(schema.all_of));
    schema.any_of = declare_each(node["anyOf"]);
    schema.one_of = declare_each(node["oneOf"]);
    schema.negation = declare(node["not"]);
    schema.condition = declare(node["if"]);
    schema.then_schema = declare(node["then"]);
    schema.else_schema = declare(node["else"]);
}

}  // namespace specgate::inline specs
