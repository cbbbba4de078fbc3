#include "contracts/state/resources.h"

#include <algorithm>
#include <span>

#include "contracts/examples.h"
#include "contracts/names.h"
#include "contracts/values/own_values.h"
#include "specs/schemas/children.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate {
namespace {

std::string without_final_slash(const std::string& path) {
    return path.substr(0, path.find_last_not_of('/') + 1);
}

std::string shape_key(const std::string& path) {
    return shape_of(without_final_slash(path));
}

std::string parent_path(const std::string& path) {
    const std::string whole = without_final_slash(path);
    return whole.substr(0, whole.rfind('/'));
}

std::string last_segment(const std::string& path) {
    const std::string whole = without_final_slash(path);
    return whole.substr(whole.rfind('/') + 1);
}

// The path as far as the parameter: "/pets/{id}" of "/pets/{id}/tags" and of "/pets/{id}:adopt".
std::string path_through(const std::string& path, const std::string& name) {
    const size_t at = path.find("{" + name + "}");
    return at == std::string::npos ? "" : path.substr(0, at + name.size() + 2);
}

bool documents(const Operation& operation, const char* status) {
    return std::ranges::count(operation.responses, status, &Response::status) > 0;
}

// A PUT that never answers 201 only updates, if it may answer 404 or the spec names an id for it.
bool may_create(const Operation* put, const Parameter& id) {
    return put != nullptr &&
           (documents(*put, "201") || (!documents(*put, "404") && examples_of(id).empty()));
}

// Whether a link from `source` tells of what `source` has just made, and not of its owner, say.
bool tells_of_product(const Operation& source, const ResourceKind& resource,
                      const std::string& expression) {
    const std::string field = expression.substr(expression.find_last_of("/.") + 1);
    const auto depth = std::ranges::count(expression, '/');
    const bool is_own_key =
        split_words(field).size() == 1 && (depth <= 1 || contains(expression, "#/data/"));
    return source.method == "POST" &&
           (is_own_key ||
            (!resource.noun.empty() && contains(noun_of(source.path), resource.noun)));
}

size_t common_length(const std::string& one, const std::string& other) {
    return std::ranges::mismatch(one, other).in1 - one.begin();
}

}  // namespace

Resources::Resources(const Api& api) {
    for (const Operation& operation : api.operations) {
        operations_.emplace(operation.method + " " + shape_key(operation.path), &operation);
    }
    for (const Operation& operation : api.operations) {
        add_items_of(operation);
        add_singleton(operation);
    }
    for (const Operation& operation : api.operations) {
        add_links_of(operation);
    }
    for (ResourceKind& resource : resources_) {
        add_creator_by_name(api, resource);
        if (resource.is_made_on_demand()) {
            by_creator_.emplace(resource.creator, &resource);
        }
        if (!resource.key.empty()) {
            by_noun_.emplace(resource.noun, &resource);
        }
        if (!resource.noun.empty() && names_one_kind(resource.key)) {
            by_key_.emplace(lowercase(resource.key), &resource);
        }
    }
}

const Operation* Resources::find(const std::string& method, const std::string& path) const {
    const auto found = operations_.find(method + " " + shape_key(path));
    return found == operations_.end() ? nullptr : found->second;
}

ResourceKind* Resources::find_item(const std::string& path) const {
    const auto found = by_shape_.find(shape_key(path));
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
        by_shape_[shape_key(item)] = &resource;
    }
}

void Resources::add_singleton(const Operation& put) {
    if (put.method != "PUT" || contains(last_segment(put.path), "{")) {
        return;
    }
    by_shape_[shape_key(put.path)] =
        &resources_.emplace_back(ResourceKind{.item_path = put.path,
                                              .noun = noun_of(last_segment(put.path)),
                                              .creator = &put,
                                              .is_creators_own = false,
                                              .reader = find("GET", put.path),
                                              .deleter = find("DELETE", put.path)});
}

void Resources::add_links_of(const Operation& source) {
    for (const Response& response : source.responses) {
        for (const Link& link : response.links) {
            if (response.status.starts_with('2')) {
                add_link(source, link);
            }
        }
    }
}

void Resources::add_link(const Operation& source, const Link& link) {
    const std::vector<std::string> name = split(link.target, ' ');
    const Operation* target = find(name[0], link.target.substr(name[0].size() + 1));
    links_.emplace(target, std::pair(&source, &link));
    for (const auto& [linked_name, value] : link.parameters) {
        const std::string expression = value->is_string() ? value->get<std::string>() : "";
        const Parameter* parameter = find_parameter(*target, linked_name);
        const bool is_new_value =
            contains(expression, "$response.") || contains(expression, "$request.body");
        if (parameter != nullptr && is_new_value && target != &source) {
            add_linked(source, *target, *parameter, expression);
        }
    }
}

void Resources::add_linked(const Operation& source, const Operation& target,
                           const Parameter& parameter, const std::string& expression) {
    ResourceKind* resource = nullptr;
    if (parameter.location == Location::path) {
        resource = find_item(path_through(target.path, parameter.name));
    } else if (parameter.required && source.method == "POST") {
        const auto same = std::ranges::find_if(resources_, [&](const ResourceKind& known) {
            return known.item_path.empty() && known.creator == &source &&
                   known.expression == expression;
        });
        resource = same != resources_.end()
                       ? &*same
                       : &resources_.emplace_back(ResourceKind{.key = parameter.name});
        resource->reader = target.method == "GET" ? &target : resource->reader;
        resource->deleter = target.method == "DELETE" ? &target : resource->deleter;
        by_link_[&parameter] = resource;
    }
    // Only a creation or a read is repeated for the sake of an id.
    if (resource == nullptr || (source.method != "POST" && source.method != "GET")) {
        return;
    }
    const bool is_own = tells_of_product(source, *resource, expression) ||
                        (source.method == "POST" && target.method == "DELETE");
    const bool is_better = resource->creator == nullptr || (is_own && !resource->is_creators_own) ||
                           (is_own && resource->creator->method == "PUT");
    if (is_better) {
        resource->creator = &source;
        resource->is_creators_own = is_own;
    }
    if (resource->creator == &source) {
        resource->expression = expression;
    }
}

// POST /silences makes what /silence/{id} names, and so does POST /silences/create.
void Resources::add_creator_by_name(const Api& api, ResourceKind& resource) const {
    if (resource.creator != nullptr || resource.noun.empty()) {
        return;
    }
    const std::string collection = parent_path(resource.item_path);
    for (const char* verb : {"/create", "/new", "/add", "/register"}) {
        resource.creator = resource.creator ? resource.creator : find("POST", collection + verb);
    }
    const std::string home = parent_path(collection) + "/";
    auto other = std::ranges::lower_bound(api.operations, home, {}, &Operation::path);
    for (; other != api.operations.end() && other->path.starts_with(home); ++other) {
        if (resource.creator == nullptr && other->method == "POST" &&
            parent_path(other->path) + "/" == home && !contains(last_segment(other->path), "{") &&
            noun_of(last_segment(other->path)) == resource.noun) {
            resource.creator = &*other;
        }
    }
    // POST /posts/{id}/comments makes what /comments/{id} names.
    for (const Operation& nested :
         home == "/" ? std::span(api.operations) : std::span<const Operation>()) {
        if (resource.creator == nullptr && nested.method == "POST" && documents(nested, "201") &&
            without_final_slash(nested.path).ends_with("}" + collection)) {
            resource.creator = &nested;
        }
    }
}

const ResourceKind* Resources::subject_of(const Operation& operation) const {
    for (const Parameter& parameter : operation.parameters) {
        if (const auto linked = by_link_.find(&parameter); linked != by_link_.end()) {
            return operation.method == "POST" ? nullptr : linked->second;
        }
    }
    return operation.method == "POST" ? nullptr : find_item(operation.path);
}

const ResourceKind* Resources::product_of(const Operation& operation) const {
    const auto found = by_creator_.find(&operation);
    return found == by_creator_.end() ? nullptr : found->second;
}

std::vector<const ResourceKind*> Resources::children_of(const ResourceKind& parent) const {
    std::vector<const ResourceKind*> children;
    const std::string home = shape_key(parent.item_path);
    for (auto entry = by_shape_.upper_bound(home);
         entry != by_shape_.end() && entry->first.starts_with(home); ++entry) {
        if (!entry->second->key.empty() && parent_path(parent_path(entry->first)) == home &&
            !home.empty()) {
            children.push_back(entry->second);
        }
    }
    return children;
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

std::vector<std::pair<const Operation*, const Link*>> Resources::links_to(
    const Operation& target) const {
    std::vector<std::pair<const Operation*, const Link*>> links;
    for (auto [entry, end] = links_.equal_range(&target); entry != end; ++entry) {
        links.push_back(entry->second);
    }
    return links;
}

// Of several kinds with one noun, the nearest in path is meant.
const ResourceKind* Resources::find_by_noun(const Operation& operation,
                                            const std::string& noun) const {
    const auto nearness = [&](const auto& entry) {
        const std::string& path = entry.second->item_path;
        return std::pair(common_length(path, operation.path), -std::ssize(path));
    };
    const auto [first, last] = by_noun_.equal_range(noun_of(noun));
    return first == last ? nullptr : std::ranges::max_element(first, last, {}, nearness)->second;
}

// "ownerPetId" names a pet, in the role of owner. So may "pet", "petName" and a bare "isbn", where
// the path calls its id that; but these may be plain text too, so an example's value stands.
Mention Resources::find_by_name(const Operation& operation, const Inputs& inputs,
                                const Place& place) const {
    const std::string name = name_of(place);
    std::vector<std::string> words = split_words(name);
    const std::string last = words.empty() ? "" : words.back();
    Mention mention{place};
    for (; words.size() > 1; mention.role += words.front(), words.erase(words.begin())) {
        mention.resource = find_by_noun(operation, join({words.begin(), words.end() - 1}, "_"));
        if (mention.resource != nullptr && names_an_id(last)) {
            return mention;
        }
        if (mention.resource != nullptr && fit_as_key(*mention.resource, last) > 2) {
            return is_written_in_spec(inputs, place) ? Mention() : mention;
        }
    }
    const auto keyed = by_key_.find(lowercase(name));
    const ResourceKind* named =
        keyed != by_key_.end() ? keyed->second : find_by_noun(operation, name);
    const bool is_plain = named != nullptr && !find_value(inputs, place)->is_boolean() &&
                          !is_written_in_spec(inputs, place);
    return is_plain && named != subject_of(operation) ? Mention{place, named} : Mention();
}

std::vector<Mention> Resources::mentions_in(const Operation& operation,
                                            const Inputs& inputs) const {
    std::vector<Mention> mentions;
    const ResourceKind* subject = subject_of(operation);
    for (const Place& place : places_of_scalars(inputs)) {
        Mention mention{place};
        const bool is_member =
            place.parameter == nullptr && std::ranges::count(place.pointer, '/') == 1;
        if (is_in_path(place)) {
            mention.resource = find_item(path_through(operation.path, place.parameter->name));
        } else if (by_link_.contains(place.parameter)) {
            mention.resource = by_link_.at(place.parameter);
        } else if (subject != nullptr && is_member && fit_as_key(*subject, name_of(place)) > 1) {
            mention.resource = subject;  // An update's body repeats the id of its path.
        } else if (!find_value(inputs, place)->is_null()) {
            mention = find_by_name(operation, inputs, place);
        }
        // What a POST is about to make does not exist yet.
        const bool is_new = operation.method == "POST" && mention.role.empty() &&
                            mention.resource == product_of(operation);
        if (mention.resource != nullptr && !is_new) {
            mentions.push_back(std::move(mention));
        }
    }
    std::ranges::stable_sort(mentions, {}, [](const Mention& mention) {
        return is_in_path(mention.place) ? mention.resource->item_path.size() : SIZE_MAX;
    });
    return mentions;
}

std::string name_of(const Mention& mention) {
    std::vector<std::string> words = split_words(mention.resource->key);
    if (words.size() < 2 && noun_of(mention.resource->key) != mention.resource->noun) {
        words.insert(words.begin(), mention.resource->noun);
    }
    words.insert(words.begin(), mention.role);
    std::erase(words, "");
    return join(words, "_");
}

int fit_as_key(const ResourceKind& resource, const std::string& property) {
    const std::string key = join(split_words(resource.key), "");
    const std::string name = join(split_words(property), "");
    if (key.empty() || name.empty()) {
        return 0;
    }
    if (name == key) {
        return 4;
    }
    // "bookIsbn" in the path is the book's "isbn", and "id" there is its "bookId".
    const std::vector<std::string> words = split_words(property);
    const bool is_qualified = words.size() > 1 && words.back() == key &&
                              noun_of(name.substr(0, name.size() - key.size())) == resource.noun;
    if (name == split_words(resource.key).back() || is_qualified) {
        return 3;
    }
    if (names_an_id(property) && words.size() == 1) {
        return names_an_id(resource.key) ? 2 : 1;
    }
    return noun_of(key) == resource.noun && (name == "name" || name == "slug") ? 1 : 0;
}

const Parameter* find_parameter(const Operation& operation, const std::string& linked_name) {
    const auto found = std::ranges::find_if(operation.parameters, [&](const Parameter& parameter) {
        return linked_name == parameter.name ||
               linked_name == std::string(name_of(parameter.location)) + "." + parameter.name;
    });
    return found == operation.parameters.end() ? nullptr : &*found;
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

}  // namespace specgate
