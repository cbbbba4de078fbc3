#include "specs/schemas/children.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "specs/documents/uri.h"

namespace specgate::inline specs {

Conjunction schemas_of_item(const Conjunction& schemas, size_t index) {
    Conjunction applying;
    for (const Schema* schema : schemas) {
        const size_t prefix = schema->prefix_items.size();
        applying.push_back(index < prefix ? schema->prefix_items[index] : schema->items);
        if (index >= prefix && index - prefix < schema->contains_count.least) {
            applying.push_back(schema->contains);
        }
    }
    std::erase(applying, nullptr);
    return applying;
}

Conjunction schemas_of_member(const Conjunction& schemas, const std::string& name) {
    Conjunction applying;
    for (const Schema* schema : schemas) {
        const size_t before = applying.size();
        if (const auto found = schema->properties.find(name); found != schema->properties.end()) {
            applying.push_back(found->second);
        }
        for (const auto& [pattern, member] : schema->pattern_properties) {
            if (pattern.matches(name)) {
                applying.push_back(member);
            }
        }
        if (applying.size() == before && schema->additional_properties != nullptr) {
            applying.push_back(schema->additional_properties);
        }
    }
    return applying;
}

Conjunction with_conjuncts(const Conjunction& schemas) {
    Conjunction all;
    for (const Schema* schema : schemas) {
        if (schema != nullptr) {
            add_conjuncts(*schema, all);
        }
    }
    return all;
}

std::vector<const Schema*> with_alternatives(const Conjunction& schemas) {
    Conjunction all = with_conjuncts(schemas);
    for (size_t index = 0; index < all.size(); ++index) {
        const Schema& schema = *all[index];
        for (const auto* branches : {&schema.one_of, &schema.any_of}) {
            for (const Schema* branch : *branches) {
                add_conjuncts(*branch, all);
            }
        }
    }
    return all;
}

std::vector<const Schema*> schemas_at(const Schema* schema, const std::string& pointer) {
    std::vector<const Schema*> schemas = with_alternatives({schema});
    for (const std::string& token : pointer_tokens(pointer)) {
        Conjunction children;
        for (const Schema* parent : schemas) {
            const auto member = parent->properties.find(token);
            if (member != parent->properties.end()) {
                children.push_back(member->second);
            } else if (token.find_first_not_of("0123456789") == std::string::npos) {
                children.push_back(parent->items);
            }
        }
        schemas = with_alternatives(children);
    }
    return schemas;
}

std::set<std::string> property_names(const std::vector<const Schema*>& schemas) {
    std::set<std::string> names;
    for (const Schema* schema : schemas) {
        for (const auto& property : schema->properties) {
            names.insert(property.first);
        }
    }
    return names;
}

bool any_has_type(const std::vector<const Schema*>& schemas, Type type) {
    return std::ranges::any_of(
        schemas, [&](const Schema* schema) { return std::ranges::count(schema->types, type) > 0; });
}

std::string format_of(const std::vector<const Schema*>& schemas) {
    for (const Schema* schema : schemas) {
        if (!schema->format.empty()) {
            return schema->format;
        }
    }
    return "";
}

std::optional<Json> listed_values(const std::vector<const Schema*>& schemas) {
    for (const Schema* schema : schemas) {
        if (schema->constant != nullptr) {
            return Json::array({*schema->constant});
        }
        if (schema->enumeration != nullptr && !schema->enumeration->empty()) {
            return *schema->enumeration;
        }
    }
    return std::nullopt;
}

}  // namespace specgate::inline specs
