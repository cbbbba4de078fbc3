#include "specs/schemas/resources.h"

#include <algorithm>
#include <array>
#include <utility>

#include <nlohmann/json.hpp>

#include "specs/documents/uri.h"
#include "support/text.h"

namespace specgate::inline specs {
namespace {

// Ids count only where a schema stands: an `$id` inside an `enum` or an example is data.
constexpr auto keywords_with_schemas = std::to_array<std::string_view>({
    "additionalItems",
    "additionalProperties",
    "allOf",
    "anyOf",
    "contains",
    "contentSchema",
    "else",
    "if",
    "items",
    "not",
    "oneOf",
    "prefixItems",
    "propertyNames",
    "then",
    "unevaluatedItems",
    "unevaluatedProperties",
});
constexpr auto keywords_with_named_schemas = std::to_array<std::string_view>({
    "$defs",
    "definitions",
    "dependencies",
    "dependentSchemas",
    "patternProperties",
    "properties",
});

std::vector<Node> subschemas(Node node) {
    std::vector<Node> found;
    if (!node.is_object()) {
        return found;
    }
    for (const auto& [keyword, child] : node.value().get_ref<const Json::object_t&>()) {
        const bool holds_schemas =
            child.is_structured() && std::ranges::count(keywords_with_schemas, keyword) > 0;
        if (holds_schemas && child.is_object()) {
            found.emplace_back(node.document(), child);
        } else if (holds_schemas ||
                   (child.is_object() &&
                    std::ranges::count(keywords_with_named_schemas, keyword) > 0)) {
            for (const Json& schema : child) {
                found.emplace_back(node.document(), schema);
            }
        }
    }
    return found;
}

Node id_of(Node node, Dialect dialect) {
    if (dialect == Dialect::draft2020 && node["$id"]) {
        return node["$id"];
    }
    const bool is_draft4 =
        dialect == Dialect::draft4 ||
        (node["$schema"].is_text() && contains(node["$schema"].text(), "draft-04"));
    return is_draft4 && !node["$ref"] ? node["id"] : Node();
}

}  // namespace

ResourceIndex::ResourceIndex(DocumentSet& documents, Dialect dialect)
    : documents_(documents), dialect_(dialect) {}

Resource& ResourceIndex::resource_of(Node node) {
    if (!by_schema_.contains(&node.value())) {
        index(node, document_resource(node.document()));
    }
    return *by_schema_.at(&node.value());
}

Resource& ResourceIndex::document_resource(const Document& document) {
    const Node root = document.root();
    if (const auto known = by_schema_.find(&root.value()); known != by_schema_.end()) {
        return *known->second;
    }
    Resource& file = resources_.emplace_back(Resource{document.path(), root, dialect_});
    read_meta_schema(root, file);
    index(root, file);
    // Where the root has an `$id`, the file's address is a second name for that resource.
    Resource& resource = *by_schema_.at(&root.value());
    by_address_[document.path()] = &resource;
    if (root["$self"].is_text()) {
        by_address_[root["$self"].text()] = &resource;
    }
    // Earlier dialects have no anchors, so theirs can wait until a reference is not found.
    if (resource.dialect == Dialect::draft2020) {
        index_components(resource);
    }
    return resource;
}

// Goes by the JSON, so as not to build the schemas that wait: none of those has an id or an anchor.
void ResourceIndex::index_components(Resource& file) {
    const Node named = file.root["components"]["schemas"];
    if (named.is_object() && !std::exchange(file.has_indexed_components, true)) {
        for (const Json& schema : named.value()) {
            index(Node(named.document(), schema), file);
        }
    }
}

void ResourceIndex::index(Node node, Resource& parent) {
    if (!node || by_schema_.contains(&node.value())) {
        return;
    }
    Resource& resource = enter(node, parent);
    by_schema_[&node.value()] = &resource;
    if (node["$anchor"].is_text()) {
        resource.anchors[node["$anchor"].text()] = node;
    }
    if (node["$dynamicAnchor"].is_text()) {
        resource.anchors[node["$dynamicAnchor"].text()] = node;
        resource.dynamic_anchors[node["$dynamicAnchor"].text()] = node;
    }
    for (const Node& child : subschemas(node)) {
        index(child, resource);
    }
}

Resource& ResourceIndex::enter(Node node, Resource& parent) {
    const Node id = id_of(node, parent.dialect);
    if (!id.is_text()) {
        return parent;
    }
    const Reference name = parse_reference(id.text());
    Resource* resource = &parent;
    if (!name.address.empty()) {
        resource = &resources_.emplace_back(Resource{resolve_address(parent.address, name.address),
                                                     node, parent.dialect, parent.validates});
        by_address_.emplace(resource->address, resource);
        read_meta_schema(node, *resource);
    }
    if (!name.fragment.empty()) {
        resource->anchors[name.fragment] = node;
    }
    return *resource;
}

void ResourceIndex::read_meta_schema(Node node, Resource& resource) {
    const Node declared = node["$schema"];
    if (!declared.is_text() || node["openapi"] || node["swagger"]) {
        return;
    }
    const std::string address = parse_reference(declared.text()).address;
    if (contains(address, "draft-04")) {
        resource.dialect = dialect_ == Dialect::draft2020 ? Dialect::draft4 : dialect_;
    } else if (contains(address, "json-schema.org/draft")) {
        resource.dialect = Dialect::draft2020;
    } else if (has_scheme(address)) {
        const Node vocabulary = documents_.open(address)["$vocabulary"];
        resource.validates =
            !vocabulary || vocabulary["https://json-schema.org/draft/2020-12/vocab/validation"];
    }
}

Resource* ResourceIndex::find_resource(Node reference, const Resource& from) {
    const std::string written = parse_reference(reference.text()).address;
    if (written.empty()) {
        return by_schema_.at(&from.root.value());
    }
    // A file that calls itself by a URL still means its neighbours on disk by a relative reference.
    for (const std::string& base : {from.address, reference.document().path()}) {
        const std::string address = resolve_address(base, written);
        if (const auto known = by_address_.find(address); known != by_address_.end()) {
            return known->second;
        }
        if (const Node root = documents_.open_referenced(address, reference)) {
            return &document_resource(root.document());
        }
    }
    return nullptr;
}

Node ResourceIndex::follow_pointer(Resource& resource, const std::string& pointer) {
    Node node = resource.root;
    Resource* scope = &resource;
    for (const std::string& token : pointer_tokens(pointer)) {
        node = node.step(token);
        if (!node) {
            return {};
        }
        if (const auto known = by_schema_.find(&node.value()); known != by_schema_.end()) {
            scope = known->second;
        }
    }
    index(node, *scope);
    return node;
}

Node ResourceIndex::find(Node reference, const Resource& from) {
    Resource* resource = find_resource(reference, from);
    if (resource == nullptr) {
        return {};
    }
    const std::string fragment = parse_reference(reference.text()).fragment;
    if (fragment.empty() || fragment.starts_with('/')) {
        return follow_pointer(*resource, fragment);
    }
    const auto anchor = resource->anchors.find(fragment);
    return anchor == resource->anchors.end() ? Node() : anchor->second;
}

Node ResourceIndex::resolve(Node reference, const Resource& from) {
    if (const Node target = find(reference, from)) {
        return target;
    }
    index_components(document_resource(reference.document()));
    if (const Node target = find(reference, from)) {
        return target;
    }
    const std::string address = parse_reference(reference.text()).address;
    const bool has_document = find_resource(reference, from) != nullptr;
    fail_unresolved(reference, has_document ? "" : resolve_address(from.address, address));
}

}  // namespace specgate::inline specs
