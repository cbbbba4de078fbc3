// Tells from names which inputs and properties hold the id of a resource.
#include <algorithm>
#include <set>

#include "contracts/http/names.h"
#include "contracts/resources/path_parts.h"
#include "contracts/resources/reach.h"
#include "contracts/resources/resources.h"
#include "contracts/resources/verbs.h"
#include "contracts/values/own_values.h"
#include "specs/schemas/children.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

size_t common_length(const std::string& one, const std::string& other) {
    return std::ranges::mismatch(one, other).in1 - one.begin();
}

// The longest beginning that one of the paths shares with `path`. In sorted order, a neighbour
// does.
std::string shared_start(const std::map<std::string, const ResourceKind*>& by_path,
                         const std::string& path) {
    const auto next = by_path.lower_bound(path);
    const size_t with_next = next == by_path.end() ? 0 : common_length(next->first, path);
    const size_t with_previous =
        next == by_path.begin() ? 0 : common_length(std::prev(next)->first, path);
    return path.substr(0, std::max(with_next, with_previous));
}

// "id", "ids", or "id" in each item of a list; but not the id of something within an item.
bool is_key_of(const ResourceKind& kind, const Place& place) {
    const std::string name = name_of(place);
    Place outer = place;
    while (!outer.pointer.empty() && name_of(outer) == name) {
        outer = parent_of(outer);
    }
    const std::string holder = name_of(outer);
    const bool is_outer = place.parameter != nullptr || holder.empty() ||
                          is_envelope(noun_of(holder)) || noun_of(holder) == kind.noun;
    return is_outer && (name.empty() || fit_as_key(kind, noun_of(name)) >= KeyFit::generic);
}

// POST /clubs gives the new club its `username`, if /clubs/{club} has no other name to go by.
bool may_be_own_key(const ResourceKind* product, const Inputs& inputs, const Place& place) {
    if (product == nullptr || noun_of(product->key) != product->noun ||
        !lowercase(name_of(place)).ends_with("name")) {
        return false;
    }
    return std::ranges::none_of(
        property_names(schemas_at(inputs, {})), [&](const std::string& name) {
            return !names_an_id(name) && fit_as_key(*product, name) != KeyFit::none;
        });
}

// Where a path names two of one kind, the later is another.
void tell_apart_in_path(std::vector<Mention>& mentions) {
    std::set<const ResourceKind*> named;
    for (Mention& mention : mentions) {
        const ResourceKind* source = mention.resource->source;
        if (is_in_path(mention.place) && !named.insert(source ? source : mention.resource).second) {
            mention.source_role = "other";
        }
    }
}

}  // namespace

// Of several kinds with one noun, the nearest in path is meant; of those, the shortest.
const ResourceKind* Resources::find_by_noun(const Operation& operation,
                                            const std::string& noun) const {
    const auto namesakes = by_noun_.find(noun_of(noun));
    if (namesakes == by_noun_.end()) {
        return nullptr;
    }
    const auto& by_path = namesakes->second;
    const std::string start = shared_start(by_path, operation.path);
    const ResourceKind* nearest = nullptr;
    for (auto entry = by_path.lower_bound(start);
         entry != by_path.end() && entry->first.starts_with(start); ++entry) {
        if (nearest == nullptr || entry->first.size() < nearest->item_path.size()) {
            nearest = entry->second;
        }
    }
    return nearest;
}

const ResourceKind* Resources::kind_acted_on(const Operation& operation) const {
    const std::string name = last_segment(operation.path);
    // A PUT to /user or /users/me changes the caller, whichever id its body has.
    const Operation* get = find("GET", operation.path);
    const bool is_singleton = get != nullptr && !is_plural(name) &&
                              std::ranges::none_of(get->parameters, &Parameter::required);
    if (name.ends_with('}') || is_singleton || names_a_setting(name)) {
        return nullptr;
    }
    const std::string noun = without_verbs(name.substr(0, name.find(':')));
    if (const ResourceKind* kind = noun.empty() ? nullptr : find_by_noun(operation, noun)) {
        return kind;
    }
    // The verb of POST /muteUser is in no list.
    const std::vector<std::string> words = split_words(noun);
    if (const ResourceKind* kind = operation.method == "POST" && words.size() == 2
                                       ? find_by_noun(operation, words.back())
                                       : nullptr) {
        return kind;
    }
    const std::string collection = last_segment(parent_path(operation.path));
    const bool is_action = operation.method == "POST" || noun.empty();
    return is_action && !contains(collection, "{") ? find_by_noun(operation, collection) : nullptr;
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
        if (mention.resource != nullptr && fit_as_key(*mention.resource, last) >= KeyFit::close) {
            return is_written_in_spec(inputs, place) ? Mention() : mention;
        }
    }
    const auto keyed = by_key_.find(lowercase(name));
    const ResourceKind* named =
        keyed != by_key_.end() ? keyed->second : find_by_noun(operation, name);
    const Json& value = *find_value(inputs, place);
    const bool is_text = place.parameter == nullptr && value.is_string() && names_free_text(name);
    const bool is_plain =
        named != nullptr && !value.is_boolean() && !is_text && !is_written_in_spec(inputs, place);
    const bool is_own = named == subject_of(operation) ||
                        (is_plain && may_be_own_key(product_of(operation), inputs, place));
    return is_plain && !is_own ? Mention{place, named} : find_counterpart(operation, place);
}

// "parent_id" in POST /tasks names another task, and so does "index" in POST /tasks/{index}/links.
Mention Resources::find_counterpart(const Operation& operation, const Place& place) const {
    const std::string name = name_of(place);
    const bool is_counterpart = names_an_id(name) && names_a_counterpart(name);
    if (place.parameter != nullptr ||
        (!is_counterpart && !contains(operation.path, "{" + name + "}/"))) {
        return {};
    }
    const std::optional<Place> last = id_place_of(operation);
    const ResourceKind* in_path =
        last ? find_item(path_through(operation.path, last->parameter->name)) : nullptr;
    if (!is_counterpart) {
        const bool is_number = name == "index" || name == "number";
        return is_number && in_path && in_path->key == name ? Mention{place, in_path, "other"}
                                                            : Mention();
    }
    const ResourceKind* product = product_of(operation);
    const bool is_of_product = product != nullptr && (name.starts_with("parent") || !in_path);
    return {place, is_of_product ? product : in_path, split_words(name).front()};
}

std::vector<Mention> Resources::mentions_in(const Operation& operation,
                                            const Inputs& inputs) const {
    std::vector<Mention> mentions;
    const ResourceKind* subject = subject_of(operation);
    const Reach reach = reach_of(*this, operation);
    const bool reads_by_post = reach == Reach::nothing && operation.method == "POST";
    const ResourceKind* acted_on =
        reach == Reach::changes || reads_by_post ? kind_acted_on(operation) : nullptr;
    for (const Place& place : places_of_scalars(inputs)) {
        Mention mention{place};
        const auto depth = std::ranges::count(place.pointer, '/');
        const bool is_member =
            place.parameter == nullptr &&
            (depth == 1 || (depth == 2 && holds_own_fields(name_of(parent_of(place)))));
        if (is_in_path(place)) {
            mention.resource = find_item(path_through(operation.path, place.parameter->name));
        } else if (by_link_.contains(place.parameter)) {
            mention.resource = by_link_.at(place.parameter);
        } else if (subject != nullptr && is_member &&
                   fit_as_key(*subject, name_of(place)) >= KeyFit::generic) {
            mention.resource = subject;  // An update's body repeats the id of its path.
        } else if (find_value(inputs, place)->is_null()) {
            continue;
        } else if (acted_on != nullptr && is_key_of(*acted_on, place)) {
            mention.resource = acted_on;
        } else {
            mention = find_by_name(operation, inputs, place);
        }
        // What a POST is about to make does not exist yet.
        const bool is_new = operation.method == "POST" && mention.role.empty() &&
                            mention.resource == product_of(operation) &&
                            mention.resource != subject;
        if (mention.resource != nullptr && !is_new) {
            mentions.push_back(std::move(mention));
        }
    }
    std::ranges::stable_sort(mentions, {}, [](const Mention& mention) {
        return is_in_path(mention.place) ? mention.resource->item_path.size() : SIZE_MAX;
    });
    tell_apart_in_path(mentions);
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

KeyFit fit_as_key(const ResourceKind& resource, const std::string& property) {
    const std::string key = join(split_words(resource.key), "");
    const std::string name = join(split_words(property), "");
    if (key.empty() || name.empty()) {
        return KeyFit::none;
    }
    // Of {idOrSlug}, the first is the surer one.
    if (name == key || (names_an_id(property) && contains(key, name + "or") &&
                        std::ranges::count(split_words(resource.key), "or") > 0)) {
        return KeyFit::exact;
    }
    // "bookIsbn" in the path is the book's "isbn", and "id" there is its "bookId".
    const std::vector<std::string> words = split_words(property);
    const bool is_qualified = words.size() > 1 && words.back() == key &&
                              noun_of(name.substr(0, name.size() - key.size())) == resource.noun;
    if (name == split_words(resource.key).back() || is_qualified) {
        return KeyFit::close;
    }
    if (names_an_id(property) && words.size() == 1) {
        return names_an_id(resource.key) ? KeyFit::generic : KeyFit::loose;
    }
    const bool is_its_name = noun_of(key) == resource.noun && (name == "name" || name == "slug");
    // A key's "id" may be its "accessKeyId".
    const bool is_its_id = words.size() > 2 && words.back() == key &&
                           words[words.size() - 2] == resource.noun &&
                           !names_a_counterpart(words.front());
    return is_its_name || is_its_id ? KeyFit::loose : KeyFit::none;
}

}  // namespace specgate::inline contracts
