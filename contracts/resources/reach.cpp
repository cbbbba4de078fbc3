#include "contracts/resources/reach.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "contracts/resources/path_parts.h"
#include "contracts/resources/verbs.h"
#include "specs/schemas/children.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline contracts {
namespace {

// The path's word, or else the first of the operationId.
Verb verb_of(const Operation& operation) {
    const Verb in_path = verb_in(last_name_in(operation.path));
    const std::vector<std::string> words = split_words(operation.id);
    return in_path != Verb::none || words.empty() ? in_path : verb_in(words.front());
}

// POST /theme takes what GET /theme shows.
bool writes_what_it_shows(const Resources& resources, const Operation& post) {
    const Operation* get = resources.find("GET", post.path);
    const auto shown = property_names(schemas_at(get ? success_schema_of(*get) : nullptr, ""));
    const std::set<std::string> taken = body_names_of(post);
    const auto count =
        std::ranges::count_if(taken, [&](const std::string& name) { return shown.contains(name); });
    return static_cast<size_t>(count) * 2 > taken.size() && !documents(post, 201);
}

// Whatever words its name has, as /merge-requests does.
bool is_surely_collection(const Resources& resources, const Operation& post) {
    const std::string name = last_segment(post.path);
    const ResourceKind* product = resources.product_of(post);
    if (product != nullptr && product->reader != nullptr && product->collection == name) {
        return true;
    }
    return is_plural(name) && !orders_deletion(name) && !writes_what_it_shows(resources, post) &&
           (product != nullptr || resources.lister_of(post) != nullptr || documents(post, 201));
}

// For a POST that no verb describes.
Reach reach_by_shape(const Resources& resources, const Operation& post) {
    const std::string name = last_segment(post.path);
    const bool has_id = contains(post.path, "{");
    const bool acts_on_kind = resources.kind_acted_on(post) != nullptr;
    if (post.path.ends_with('}')) {
        return Reach::changes;
    }
    // "/muteUsers" is no collection.
    const bool is_collection = is_plural(name) && !(acts_on_kind && split_words(name).size() > 1);
    if (is_collection || documents(post, 201) || resources.lister_of(post) != nullptr ||
        (!has_id && resources.product_of(post))) {
        return Reach::adds;
    }
    return has_id || acts_on_kind ? Reach::changes : Reach::named;
}

Reach reach_of_post(const Resources& resources, const Operation& post) {
    if (is_surely_collection(resources, post)) {
        return Reach::adds;
    }
    const Verb verb = verb_of(post);
    const bool is_harmless =
        verb == Verb::reading || (verb == Verb::checking && !contains(post.path, "{"));
    if (is_harmless) {
        return resources.product_of(post) != nullptr ? Reach::adds : Reach::nothing;
    }
    if (verb >= Verb::changing || writes_what_it_shows(resources, post)) {
        return Reach::changes;
    }
    return verb == Verb::adding ? Reach::adds : reach_by_shape(resources, post);
}

Reach infer_reach(const Resources& resources, const Operation& operation) {
    if (is_safe_method(operation.method)) {
        return orders_deletion(last_name_in(operation.path)) ? Reach::changes : Reach::nothing;
    }
    const bool is_like_put =
        operation.method != "POST" || resources.subject_of(operation) != nullptr;
    return is_like_put ? Reach::changes : reach_of_post(resources, operation);
}

// Adds each input of the query or the body that names a record, of a known kind or not.
void add_named_records(const Inputs& inputs, const std::vector<Mention>& mentions,
                       std::vector<Mention>& targets) {
    for (const Place& place : places_of_scalars(inputs)) {
        const auto known = std::ranges::find(mentions, place, &Mention::place);
        const bool is_data = !place.parameter || place.parameter->location == Location::query;
        const bool is_id = names_an_id(name_of(place)) && !find_value(inputs, place)->is_null();
        if (is_data && (is_id || known != mentions.end()) &&
            std::ranges::count(targets, place, &Mention::place) == 0) {
            targets.push_back(known != mentions.end() ? *known : Mention{place});
        }
    }
}

}  // namespace

Reach reach_of(const Resources& resources, const Operation& operation) {
    const std::scoped_lock lock(resources.reaches_mutex_);
    auto known = resources.reaches_.find(&operation);
    if (known == resources.reaches_.end()) {
        known = resources.reaches_.emplace(&operation, infer_reach(resources, operation)).first;
    }
    return known->second;
}

bool is_removal(const Operation& operation) {
    const bool tells_by_name = operation.method == "POST" || is_safe_method(operation.method);
    return operation.method == "DELETE" || (tells_by_name && verb_of(operation) == Verb::removing);
}

std::vector<Mention> targets_in(const Resources& resources, const Operation& operation,
                                const Inputs& inputs) {
    const Reach reach = reach_of(resources, operation);
    if (reach == Reach::nothing) {
        return {};
    }
    const std::optional<Place> id = resources.id_place_of(operation);
    const bool removes = reach == Reach::changes && is_removal(operation);
    const ResourceKind* kind =
        reach == Reach::changes && (!id || removes) ? resources.kind_acted_on(operation) : nullptr;
    const std::vector<Mention> mentions = resources.mentions_in(operation, inputs);
    std::vector<Mention> targets;
    std::ranges::copy_if(mentions, std::back_inserter(targets), [&](const Mention& mention) {
        return (id && is_within(mention.place, *id)) ||
               (mention.resource == kind && !is_in_path(mention.place) && mention.role.empty());
    });
    // A removal may take each thing that it is given. A DELETE's query is more likely its scope.
    const bool takes_all =
        removes && !targets.empty() && (operation.method != "DELETE" || inputs.content != nullptr);
    if (takes_all || reach == Reach::named) {
        add_named_records(inputs, mentions, targets);
    }
    return targets;
}

bool may_attach(const Resources& resources, const Operation& operation) {
    const ResourceKind* product = resources.product_of(operation);
    if (product == nullptr || product->item_path.empty() ||
        shape_key(product->item_path).starts_with(shape_key(operation.path))) {
        return false;
    }
    return contains(operation.path, "{") || !contains(noun_of(operation.path), product->noun);
}

}  // namespace specgate::inline contracts
