// The things that an API keeps, inferred from its paths and links: who makes, reads and deletes
// each.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "contracts/http/inputs.h"

namespace specgate::inline contracts {

enum class Reach;
struct NamedCall;

// Any of the operations may be null.
struct ResourceKind {
    std::string item_path;  // "/pets/{petId}"; empty where its id travels outside the path.
    std::string key;   // "petId"; empty for the only one of its kind, as "/pets/{id}/photo" is.
    std::string noun;  // "pet", as noun_of() spells it.

    const Operation* creator = nullptr;  // A POST to the collection, or a write to the item.
    std::string expression;              // If a link says so, where the id is in the creation.
    bool is_creators_own = true;         // Otherwise the creator only tells of an existing one.

    const Operation* lister = nullptr;
    const Operation* reader = nullptr;
    const Operation* deleter = nullptr;
    std::string collection;  // "pets", as the path spells it.

    // The parameters before `key` that are parts of it: "owner" in "/albums/{owner}/{album}".
    std::vector<std::string> qualifiers;
    // Only its name speaks for the creator, so what that makes may turn out not to be at this path.
    bool is_creator_guessed = false;
    // The kind whose keys this one takes: users, for "/teams/{id}/members/{username}".
    const ResourceKind* source = nullptr;
    // A kind that lists such things at the top: "/regions/{id}", for "/shops/{id}/stock/{region}".
    const ResourceKind* catalogue = nullptr;
    const Operation* inner_reader = nullptr;  // A GET below the item, which needs no further key.
    const Operation* teller = nullptr;  // A POST whose answer may hold the key of one, new or old.

    // Whether a case can have one of its own.
    bool is_made_on_demand() const { return creator != nullptr && is_creators_own; }
};

// An input that names a resource.
struct Mention {
    Place place;
    const ResourceKind* resource = nullptr;
    std::string role;         // "from" for "fromAccountId": each role needs a resource of its own.
    std::string source_role;  // The same for the resource whose key it takes.
};

// How much is read into a spec's paths.
enum class Inference {
    cautious,  // For the tests, whose wrong guess would reach a real service.
    // For a mock. It also takes "/pets/{id}.json" for "/pets/{id}", and knows that
    // POST /posts/{id}/comments makes what "/posts/comments/{id}" names.
    broad,
};

class Resources {
public:
    explicit Resources(const Api& api, Inference inference = Inference::cautious);
    Resources(const Resources&) = delete;
    Resources& operator=(const Resources&) = delete;

    const std::deque<ResourceKind>& all() const { return resources_; }

    // The resource that the operation reads, updates or deletes; null for any other operation.
    const ResourceKind* subject_of(const Operation& operation) const;

    // The resource that the operation brings into being, or null.
    const ResourceKind* product_of(const Operation& operation) const;

    // The kind whose items an operation names outside its path: users, for DELETE /users,
    // POST /users/ban and POST /deleteUser. Null if its path names no kind.
    const ResourceKind* kind_acted_on(const Operation& operation) const;

    // The resources whose paths continue this one's by one collection and one id.
    std::vector<const ResourceKind*> children_of(const ResourceKind& parent) const;

    // The GETs whose paths continue this one's by one name, as "/pets/{id}/photos" does.
    std::vector<const Operation*> reads_below(const ResourceKind& parent) const;

    // The GET of a POST's own path, if it answers with a list; else null.
    const Operation* lister_of(const Operation& post) const;

    // The parameter that says what the operation acts on: the path's last, or a linked one.
    std::optional<Place> id_place_of(const Operation& operation) const;

    // Each link that leads to the operation, with the operation that it leads from.
    std::vector<std::pair<const Operation*, const Link*>> links_to(const Operation& target) const;

    // Those of the path first, from left to right; then ids in other parameters and in the body.
    std::vector<Mention> mentions_in(const Operation& operation, const Inputs& inputs) const;

    // The operation with this method and a path of this shape, give or take a final slash.
    const Operation* find(const std::string& method, const std::string& path) const;

private:
    std::string plain(const std::string& path) const;
    void index(const Operation& operation);
    void add_items_of(const Operation& operation);
    void add_singleton(const Operation& put);
    void add_links_of(const Operation& source);
    void add_link(const Operation& source, const Link& link);
    void add_linked(const Operation& source, const Operation& target, const Parameter& parameter,
                    const std::string& expression);
    void add_creator_by_name(ResourceKind& resource) const;
    void add_creator_at_key(ResourceKind& resource) const;
    void add_creator_of_lookup(ResourceKind& resource) const;
    void join_key_parts(ResourceKind& resource);
    void forget_key_parts(const ResourceKind& resource, size_t count);
    void add_distant_creator(ResourceKind& resource) const;
    void add_like_creators(const ResourceKind& resource);
    void add_source(ResourceKind& resource);
    void add_catalogue(ResourceKind& resource) const;
    void add_tellers(const Api& api);
    void add_called_resources(const Api& api);
    void add_called_resource(const NamedCall& creation, const std::vector<NamedCall>& calls);
    const ResourceKind* find_source(const ResourceKind& resource, const std::string& noun) const;
    Mention find_counterpart(const Operation& operation, const Place& place) const;
    ResourceKind* find_item(const std::string& path) const;
    const ResourceKind* find_by_noun(const Operation& operation, const std::string& noun) const;
    Mention find_by_name(const Operation& operation, const Inputs& inputs,
                         const Place& place) const;

    Inference inference_;
    std::map<std::string, const Operation*> operations_;       // By method and shape.
    std::map<std::string, const Operation*> posts_by_noun_;    // After the shape of their parent.
    std::map<std::string, const Operation*> nested_creators_;  // By their last segment.
    std::multimap<std::string, const Operation*> posts_anywhere_;  // By their last segment's noun.
    std::deque<ResourceKind> resources_;
    std::map<std::string, ResourceKind*> by_shape_;
    std::map<std::string, std::map<std::string, const ResourceKind*>> by_noun_;  // Then by path.
    std::map<std::string, const ResourceKind*> by_key_;
    std::map<const Parameter*, ResourceKind*> by_link_;  // Or by the name of a call.
    // Those without a path, by the source and the expression of their links.
    std::map<std::pair<const Operation*, std::string>, ResourceKind*> by_expression_;
    std::map<const Operation*, const ResourceKind*> by_creator_;
    std::multimap<const Operation*, std::pair<const Operation*, const Link*>> links_;  // By target.

    // What reach_of() has worked out, since every request asks again.
    friend Reach reach_of(const Resources& resources, const Operation& operation);
    mutable std::mutex reaches_mutex_;
    mutable std::map<const Operation*, Reach> reaches_;
};

// Whether the client chooses the key, and gives it in the path of the creation.
bool is_made_at_its_key(const ResourceKind& resource);

// Whether its items tie those of another noun to something, as "/teams/{id}/members/{username}"
// does. A kind of its source's own noun is rather the same things at another path, or namesakes.
bool is_link(const ResourceKind& resource);

// What to call its id: "from_account_id".
std::string name_of(const Mention& mention);

// How well a property's name fits a resource's id, from worst to best.
enum class KeyFit {
    none,
    loose,    // "id" for {name}, or "slug" for {pet}: a guess.
    generic,  // "uuid" for {petId}
    close,    // "isbn" for {bookIsbn}, or "bookId" for {id}
    exact,
};

KeyFit fit_as_key(const ResourceKind& resource, const std::string& property);

// The parameter that a link calls "id" or "path.id", or null.
const Parameter* find_parameter(const Operation& operation, const std::string& linked_name);

// The outer properties of its first type of body.
std::set<std::string> body_names_of(const Operation& operation);

// The schema of the operation's first success that has one, or null.
const Schema* success_schema_of(const Operation& operation);

}  // namespace specgate::inline contracts
