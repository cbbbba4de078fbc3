#include "contracts/resources/resources.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "contracts/messages/examples.h"
#include "contracts/resources/path_parts.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

// A PUT that never answers 201 only updates, if it may answer 404 or the spec names an id for it.
bool may_create(const Operation* put, const Parameter& id) {
    return put != nullptr &&
           (documents(*put, "201") || (!documents(*put, "404") && examples_of(id).empty()));
}

}  // namespace

Resources::Resources(const Api& api, Inference inference) : inference_(inference) {
    for (const Operation& operation : api.operations) {
        index(operation);
    }
    for (const Operation& operation : api.operations) {
        add_items_of(operation);
        add_singleton(operation);
    }
    for (const Operation& operation : api.operations) {
        add_links_of(operation);
    }
    for (ResourceKind& resource : resources_) {
        join_key_parts(resource);
    }
    for (ResourceKind& resource : resources_) {
        add_creator_by_name(resource);
        add_creator_at_key(resource);
        if (resource.is_made_on_demand()) {
            by_creator_.emplace(resource.creator, &resource);
        }
    }
    for (ResourceKind& resource : resources_) {
        add_creator_of_lookup(resource);
        add_distant_creator(resource);
        if (resource.is_creator_guessed) {
            add_like_creators(resource);
        }
        if (!resource.noun.empty() && !resource.key.empty()) {
            by_noun_[resource.noun].emplace(resource.item_path, &resource);
        }
        if (!resource.noun.empty() && names_one_kind(resource.key)) {
            by_key_.emplace(lowercase(resource.key), &resource);
        }
    }
    for (ResourceKind& resource : resources_) {
        add_source(resource);
        if (inference == Inference::cautious) {
            add_catalogue(resource);
        }
    }
    if (inference == Inference::cautious) {
        add_tellers(api);
        add_called_resources(api);
    }
}

std::string Resources::plain(const std::string& path) const {
    return inference_ == Inference::broad ? without_format(path) : path;
}

void Resources::index(const Operation& operation) {
    const std::string path = plain(operation.path);
    operations_.emplace(operation.method + " " + shape_key(path), &operation);
    const std::string home = parent_path(path);
    const std::string collection = last_segment(path);
    if (operation.method == "POST" && !contains(collection, "{")) {
        posts_by_noun_.emplace(shape_key(home) + " " + noun_of(collection), &operation);
        posts_anywhere_.emplace(noun_of(collection), &operation);
        if (home.ends_with('}') && documents(operation, "201")) {
            nested_creators_.emplace("/" + collection, &operation);
        }
    }
}

const Operation* Resources::find(const std::string& method, const std::string& path) const {
    const auto found = operations_.find(method + " " + shape_key(plain(path)));
    return found == operations_.end() ? nullptr : found->second;
}

ResourceKind* Resources::find_item(const std::string& path) const {
    const auto found = by_shape_.find(shape_key(plain(path)));
    return found == by_shape_.end() ? nullptr : found->second;
}

void Resources::add_items_of(const Operation& operation) {
    for (const Parameter& parameter : operation.parameters) {
        const std::string item = path_through(operation.path, parameter.name);
        if (parameter.location != Location::path || item.empty() || find_item(item) != nullptr) {
            continue;
        }
        const std::string collection = parent_path(item);
        const bool is_listed = last_segment(item) == "{" + parameter.name + "}" &&
                               !collection.empty() && !collection.ends_with('}');
        ResourceKind& resource = resources_.emplace_back(
            ResourceKind{.item_path = item,
                         .key = parameter.name,
                         .noun = is_listed ? noun_of(last_segment(collection)) : "",
                         .creator = collection.ends_with('}') ? nullptr : find("POST", collection),
                         .lister = is_listed ? find("GET", collection) : nullptr,
                         .reader = find("GET", item),
                         .deleter = find("DELETE", item),
                         .collection = last_segment(collection)});
        if (resource.creator == nullptr && may_create(find("PUT", item), parameter)) {
            resource.creator = find("PUT", item);
        }
        // The paths below an item often call its key otherwise than the item itself does.
        if (inference_ == Inference::broad && resource.reader != nullptr) {
            resource.key = parameter_names_in(resource.reader->path).back();
        }
        by_shape_[shape_key(item)] = &resource;
    }
    ResourceKind* holder = find_item(parent_path(operation.path));
    if (operation.method == "GET" && holder != nullptr && holder->inner_reader == nullptr &&
        !holder->key.empty() && !contains(last_segment(operation.path), "{")) {
        holder->inner_reader = &operation;
    }
}

void Resources::add_singleton(const Operation& put) {
    if (put.method != "PUT" || contains(last_segment(put.path), "{")) {
        return;
    }
    by_shape_[shape_key(plain(put.path))] =
        &resources_.emplace_back(ResourceKind{.item_path = put.path,
                                              .noun = noun_of(last_segment(put.path)),
                                              .creator = &put,
                                              .is_creators_own = false,
                                              .reader = find("GET", put.path),
                                              .deleter = find("DELETE", put.path)});
}

// POST /silences makes what /silence/{id} names, and so does POST /silences/create.
void Resources::add_creator_by_name(ResourceKind& resource) const {
    if (resource.creator != nullptr || resource.noun.empty() || !resource.qualifiers.empty()) {
        return;
    }
    const std::string collection = parent_path(resource.item_path);
    for (const char* verb : {"/create", "/new", "/add", "/register"}) {
        resource.creator = resource.creator ? resource.creator : find("POST", collection + verb);
    }
    const auto sibling =
        posts_by_noun_.find(shape_key(parent_path(collection)) + " " + resource.noun);
    if (resource.creator == nullptr && sibling != posts_by_noun_.end()) {
        // If /clubs/{id} is served, a mere prefix /club/{id} is another path to the same things.
        const bool is_prefix = resource.reader == nullptr && resource.deleter == nullptr;
        const bool has_own_items =
            find_item(without_final_slash(sibling->second->path) + "/{id}") != nullptr;
        resource.creator = is_prefix && has_own_items ? nullptr : sibling->second;
    }
    // POST /posts/{id}/comments makes what /comments/{id} names.
    const auto nested = nested_creators_.find(collection);
    if (resource.creator == nullptr && nested != nested_creators_.end()) {
        resource.creator = nested->second;
    }
    if (resource.creator == nullptr && inference_ == Inference::broad) {
        resource.creator = find("POST", parent_path(collection) + "/{id}/" + resource.collection);
    }
}

const ResourceKind* Resources::subject_of(const Operation& operation) const {
    for (const Parameter& parameter : operation.parameters) {
        if (const auto linked = by_link_.find(&parameter); linked != by_link_.end()) {
            const bool acts = operation.method == "POST" && linked->second->deleter != &operation;
            return acts ? nullptr : linked->second;
        }
    }
    const ResourceKind* item = find_item(operation.path);
    return operation.method != "POST" || (item && item->creator == &operation) ? item : nullptr;
}

const ResourceKind* Resources::product_of(const Operation& operation) const {
    const auto found = by_creator_.find(&operation);
    return found == by_creator_.end() ? nullptr : found->second;
}

std::vector<const ResourceKind*> Resources::children_of(const ResourceKind& parent) const {
    std::vector<const ResourceKind*> children;
    const std::string home = shape_key(parent.item_path);
    if (home.empty()) {
        return children;
    }
    const std::string below = home + "/";
    for (auto entry = by_shape_.lower_bound(below);
         entry != by_shape_.end() && entry->first.starts_with(below); ++entry) {
        if (!entry->second->key.empty() && parent_path(parent_path(entry->first)) == home) {
            children.push_back(entry->second);
        }
    }
    return children;
}

std::vector<const Operation*> Resources::reads_below(const ResourceKind& parent) const {
    std::vector<const Operation*> reads;
    if (parent.item_path.empty() || parent.key.empty()) {
        return reads;
    }
    const std::string below = "GET " + shape_key(parent.item_path) + "/";
    for (auto entry = operations_.lower_bound(below);
         entry != operations_.end() && entry->first.starts_with(below); ++entry) {
        if (entry->first.find_first_of("/{", below.size()) == std::string::npos) {
            reads.push_back(entry->second);
        }
    }
    return reads;
}

const Operation* Resources::lister_of(const Operation& post) const {
    const Operation* get = post.method == "POST" ? find("GET", post.path) : nullptr;
    const std::vector<const Schema*> whole =
        schemas_at(get ? success_schema_of(*get) : nullptr, "");
    const auto is_list = [&](const std::string& name) {
        return any_has_type(with_alternatives(schemas_of_member(whole, name)), Type::array);
    };
    // An item may hold lists too, and a POST to an item updates it.
    const bool lists =
        any_has_type(whole, Type::array) ||
        (!post.path.ends_with('}') && std::ranges::any_of(property_names(whole), is_list));
    return lists ? get : nullptr;
}

std::optional<Place> Resources::id_place_of(const Operation& operation) const {
    std::optional<Place> last;
    size_t longest = 0;
    for (const Parameter& parameter : operation.parameters) {
        if (by_link_.contains(&parameter)) {
            return Place{&parameter};
        }
        const size_t length = path_through(operation.path, parameter.name).size();
        if (parameter.location == Location::path && length > longest) {
            last = Place{&parameter};
            longest = length;
        }
    }
    return last;
}

std::set<std::string> body_names_of(const Operation& operation) {
    const bool has_body = operation.body && !operation.body->contents.empty();
    return property_names(schemas_at(has_body ? operation.body->contents[0].schema : nullptr, ""));
}

const Schema* success_schema_of(const Operation& operation) {
    for (const Response& response : operation.responses) {
        for (const Content& content : response.contents) {
            if (response.status.starts_with('2') && content.schema != nullptr) {
                return content.schema;
            }
        }
    }
    return nullptr;
}

}  // namespace specgate::inline contracts
