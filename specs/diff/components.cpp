#include "specs/diff/components.h"

#include "specs/compare/shape.h"
#include "specs/documents/uri.h"

namespace specgate::inline specs {
namespace {

// The subschemas that are written inside `schema`, each with the step that it adds to a place.
std::vector<std::pair<const Schema*, std::string>> written_inside(const Schema& schema) {
    std::vector<std::pair<const Schema*, std::string>> children;
    for (const auto& [name, property] : schema.properties) {
        children.emplace_back(property, "/" + escape_pointer_token(name));
    }
    for (size_t index = 0; index < schema.prefix_items.size(); ++index) {
        children.emplace_back(schema.prefix_items[index], "/" + std::to_string(index));
    }
    for (const auto& member : schema.pattern_properties) {
        children.emplace_back(member.second, "/*");
    }
    for (const Schema* rest : {schema.items, schema.additional_properties}) {
        if (rest != nullptr) {
            children.emplace_back(rest, "/*");
        }
    }
    for (const auto* branches : {&schema.all_of, &schema.any_of, &schema.one_of}) {
        for (const Schema* branch : *branches) {
            children.emplace_back(branch, "");
        }
    }
    return children;
}

}  // namespace

ComponentIndex::ComponentIndex(const Api& api) {
    const auto add = [&](const Schema* component, const std::string& name) {
        if (!name.empty() && !sites_.contains(component)) {
            names_.insert(name);
            enter(*component, {name, ""});
        }
    };
    for (const Schema* schema : api.schemas) {
        if (schema->reference != nullptr && !sites_.contains(schema->reference)) {
            add(schema->reference, referenced_name(*schema));
        }
    }
    for (const Schema* schema : api.schemas) {
        for (const auto& [tag, heir] : schema->discriminator.value_or(Discriminator()).mapping) {
            add(heir, tag);
        }
    }
}

// A part that a `$ref` names directly ends up with the name of the whole.
void ComponentIndex::enter(const Schema& schema, const ComponentSite& site) {
    sites_[&schema] = site;
    for (const auto& [child, step] : written_inside(schema)) {
        enter(*child, {site.name, site.place + step});
    }
}

const ComponentSite* ComponentIndex::site_of(const Schema* schema) const {
    const auto found = sites_.find(schema);
    return found == sites_.end() ? nullptr : &found->second;
}

}  // namespace specgate::inline specs
