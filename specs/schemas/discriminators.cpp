// Works out which schema each value of a discriminator names.
#include <filesystem>

#include "specs/documents/uri.h"
#include "specs/schemas/schema_set.h"

namespace specgate::inline specs {
namespace {

Node named_schemas(const Document& document) {
    const Node root = document.root();
    return root["definitions"] ? root["definitions"] : root["components"]["schemas"];
}

// "Cat" for "#/components/schemas/Cat" and for "pets/Cat.yaml".
std::string implied_name(const std::string& reference) {
    const Reference target = parse_reference(reference);
    if (target.fragment.starts_with('/')) {
        return pointer_tokens(target.fragment).back();
    }
    return std::filesystem::path(target.address).stem().string();
}

}  // namespace

void SchemaSet::define_discriminator(Schema& schema, const Resource& resource) {
    const Node node = schema.source["discriminator"];
    const auto target_of = [&](Node name) {
        const Node named = named_schemas(name.document())[name.text()];
        return declare(named ? named : resources_.resolve(name, resource));
    };
    const std::string property = (node.is_object() ? node["propertyName"] : node).text();
    Discriminator& discriminator = schema.discriminator.emplace(Discriminator{property});
    for (const auto& entry : members_of(node["mapping"])) {
        remarks_.attempt([&] {
            discriminator.mapping.emplace(entry.first, target_of(entry.second));
            discriminator.has_written_mapping = true;
        });
    }
    if (const Node fallback = node["defaultMapping"]) {
        remarks_.attempt([&] { discriminator.fallback = target_of(fallback); });
    }

    const auto& branches = schema.one_of.empty() ? schema.any_of : schema.one_of;
    for (const Schema* branch : branches) {
        if (const Node reference = branch->source["$ref"]) {
            discriminator.mapping.emplace(implied_name(reference.text()), branch);
        }
    }
    if (branches.empty()) {
        for (const auto& [name, heir] : heirs_of(schema.source)) {
            discriminator.mapping.emplace(name, declare(heir));
        }
    }
    for (const auto& entry : discriminator.mapping) {
        discriminator.targets.insert(entry.second);
    }
}

// The named schemas that extend `parent` through allOf, at any remove.
std::map<std::string, Node> SchemaSet::heirs_of(Node parent) {
    if (documents_with_known_heirs_.insert(parent.document().path()).second) {
        index_heirs(parent.document());
    }
    std::map<std::string, Node> heirs;
    for (std::vector<Node> parents{parent}; !parents.empty();) {
        const Json* next = &parents.back().value();
        parents.pop_back();
        for (const auto& heir : direct_heirs_[next]) {
            if (heirs.insert(heir).second) {
                parents.push_back(heir.second);
            }
        }
    }
    return heirs;
}

void SchemaSet::index_heirs(const Document& document) {
    for (const auto& [name, schema] : named_schemas(document).members()) {
        for (const Node& part : schema["allOf"].items()) {
            const Node reference = part["$ref"];
            if (const Node base =
                    reference ? resources_.find(reference, resources_.resource_of(part)) : Node()) {
                direct_heirs_[&base.value()].emplace(name, schema);
            }
        }
    }
}

}  // namespace specgate::inline specs
