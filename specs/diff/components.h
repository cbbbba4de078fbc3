// Which named schema each schema of a spec is a part of.
#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "specs/model/api.h"

namespace specgate::inline specs {

struct ComponentSite {
    std::string name;   // "Order"
    std::string place;  // "/items/*/price"
};

// A component is whatever a `$ref` names, in any file.
class ComponentIndex {
public:
    explicit ComponentIndex(const Api& api);

    // Null for a schema that stands in an operation.
    const ComponentSite* site_of(const Schema* schema) const;

    bool has(const std::string& name) const { return names_.contains(name); }

private:
    void enter(const Schema& schema, const ComponentSite& site);

    std::unordered_map<const Schema*, ComponentSite> sites_;
    std::set<std::string> names_;
};

}  // namespace specgate::inline specs
