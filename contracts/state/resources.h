// The things that an API keeps, inferred from its paths and links: who makes, reads and deletes
// each.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "contracts/inputs.h"

namespace specgate {

// Any of the operations may be null.
struct Resource {
    std::string item_path;  // "/pets/{petId}"; empty where its id travels outside the path.
    std::string key;   // "petId"; empty for the only one of its kind, as "/pets/{id}/photo" is.
    std::string noun;  // "pet", as noun_of() spells it.

    const Operation* creator = nullptr;  // A POST to the collection, or a PUT to the item.
    std::string expression;              // If a link says so, where the id is in the creation.
    bool is_creators_own = true;         // Otherwise the creator only tells of an existing one.

    const Operation* lister = nullptr;
    const Operation* reader = nullptr;
    const Operation* deleter = nullptr;
};

// An input that names a resource.
struct Mention {
    Place place;
    const Resource* resource = nullptr;
    std::string role;  // "from" for "fromAccountId": each role needs a resource of its own.
};

class Resources {
public:
    explicit Resources(const Api& api);
    Resources(const Resources&) = delete;
    Resources& operator=(const Resources&) = delete;

    const std::deque<Resource>& all() const { return resources_; }

    // The resource that the operation reads, updates or deletes; null for any other operation.
    const Resource* subject_of(const Operation& operation) const;

    // The resource that the operation brings into being, or null.
    const Resource* product_of(const Operation& operation) const;

    // Those of the path first, from left to right; then ids in other parameters and in the body.
    std::vector<Mention> mentions_in(const Operation& operation, const Inputs& inputs) const;

    // The operation with this method and a path of this shape, give or take a final slash.
    const Operation* find(const std::string& method, const std::string& path) const;

private:
    void add_items_of(const Operation& operation);
    void add_singleton(const Operation& put);
    void add_link(const Operation& source, const Link& link);
    void add_linked(const Operation& source, const Operation& target, const Parameter& parameter,
                    const std::string& expression);
    void add_creator_by_name(const Api& api, Resource& resource) const;
    Resource* find_item(const std::string& path) const;
    Mention find_by_name(const Operation& operation, const Place& place) const;

    std::map<std::string, const Operation*> operations_;  // By method and shape.
    std::deque<Resource> resources_;
    std::map<std::string, Resource*> by_shape_;
    std::multimap<std::string, const Resource*> by_noun_;
    std::map<const Parameter*, Resource*> by_link_;
    std::map<const Operation*, const Resource*> by_creator_;
};

// How well a property's name fits the resource's id: 0 for not at all, and more for better.
int fit_as_key(const Resource& resource, const std::string& property);

// The parameter that a link calls "id" or "path.id", or null.
const Parameter* find_parameter(const Operation& operation, const std::string& linked_name);

// The schema of the operation's first success that has one, or null.
const Schema* success_schema_of(const Operation& operation);

}  // namespace specgate
