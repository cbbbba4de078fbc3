// How a request gets the ids of the resources that it names.
#include <algorithm>

#include <fmt/format.h>

#include "runner/ownership/own_resources.h"
#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

constexpr size_t max_items_with_own_resource = 10;

// The items of a list name different resources, where their values differ.
void tell_items_apart(const Inputs& inputs, std::vector<Mention>& mentions) {
    std::map<const ResourceKind*, std::vector<Json>> seen;
    for (Mention& mention : mentions) {
        if (mention.place.pointer.find_first_of("0123456789") == std::string::npos) {
            continue;
        }
        std::vector<Json>& values = seen[mention.resource];
        const Json& value = *find_value(inputs, mention.place);
        const auto index = static_cast<size_t>(std::ranges::find(values, value) - values.begin());
        if (index == values.size()) {
            values.push_back(value);
        }
        mention.role += index == 0 ? "" : "item" + std::to_string(index + 1);
        mention.resource = index < max_items_with_own_resource ? mention.resource : nullptr;
    }
    std::erase_if(mentions, [](const Mention& mention) { return mention.resource == nullptr; });
}

}  // namespace

Prepared OwnResources::prepare(Prepared request, const PlaceFilter& stays, PutMode put) {
    const std::scoped_lock lock(mutex_);
    const Operation& operation = *request.operation;
    std::vector<Mention> mentions = resources_.mentions_in(operation, request.inputs);
    tell_items_apart(request.inputs, mentions);
    const ResourceKind* product =
        put == PutMode::create ? resources_.product_of(operation) : nullptr;
    std::vector<Mention> of_product;
    for (const Mention& mention : mentions) {
        if (mention.resource == product && mention.role.empty()) {
            of_product.push_back(mention);
        } else if (!stays(mention.place)) {
            bind(request, mention, stays);
        }
    }
    give_new_key(request, of_product, stays);
    furnish(request);
    return request;
}

void OwnResources::give_new_key(Prepared& request, const std::vector<Mention>& mentions,
                                const PlaceFilter& stays) {
    if (mentions.empty() || stays(mentions[0].place)) {
        return;
    }
    const int seed = seed_of(
        fmt::format("{} {} {}", request.operation->path, owner_, compact_json(request.shown.body)));
    const std::optional<Json> key = unheard_of(request.inputs, mentions[0].place, seed);
    // One of a few fixed keys is new too, under a new parent.
    const auto is_own_parent = [&](const Step& step) {
        return step.made->own != nullptr &&
               request.operation->path.starts_with(step.made->call.operation->path + "/");
    };
    request.is_new = key.has_value() || std::ranges::any_of(request.steps, is_own_parent);
    for (const Mention& mention : mentions) {
        const auto value =
            key ? fitted(*key, schemas_at(request.inputs, mention.place)) : std::nullopt;
        if (value && !stays(mention.place)) {
            request.mark(mention.place, *value);
            request.bound.push_back(mention.place);
        }
    }
}

// What the run has not made may be read and referred to, where the spec gives no id, but is not
// the subject of a write.
const Operation* OwnResources::supplier_for(const Prepared& request, const Mention& mention) const {
    const Operation& operation = *request.operation;
    const ResourceKind& resource = *mention.resource;
    if (resource.is_made_on_demand() && caller_.session().obstacle_to(*resource.creator).empty()) {
        return resource.creator;
    }
    const bool is_changed =
        !is_safe_method(operation.method) &&
        (mention.place == resources_.id_place_of(operation) ||
         mention.resource == resources_.subject_of(operation)) &&
        (operation.method != "POST" || resources_.product_of(operation) == nullptr);
    if (is_changed || is_written_in_spec(request.inputs, mention.place)) {
        return resource.is_made_on_demand() ? resource.creator : nullptr;
    }
    return resource.creator != nullptr && !resource.is_creators_own ? resource.creator
                                                                    : resource.lister;
}

void OwnResources::bind(Prepared& request, const Mention& mention, const PlaceFilter& stays) {
    const Operation* supplier = supplier_for(request, mention);
    if (supplier == nullptr) {
        return;
    }
    Supply supply = obtain(*supplier, mention.role);
    const std::optional<Extract> id =
        supply.made ? find_id(*mention.resource, supply.made->call) : std::nullopt;
    if (!id || !request.take(mention.place, *supply.made, *id, name_of(mention))) {
        const std::string lack =
            supply.made ? name_of(*supplier) + " gives no id that fits " + name_of(mention.place)
                        : supply.lack;
        request.lack = request.lack.empty() ? lack : request.lack;
        if (is_in_path(mention.place) && request.hold.empty()) {
            request.hold = supply.hold;
        }
        return;
    }
    if (is_in_path(mention.place)) {
        request.follow(supply.made->request, stays);
    }
    const std::optional<Place> id_place = resources_.id_place_of(*request.operation);
    const Parameter* parameter = mention.place.parameter;
    if (id_place ? mention.place == id_place : parameter != nullptr && parameter->required) {
        request.subject = supply.made;
    }
}

// An empty list proves little, and "/pets/{id}/photo" is there only after its PUT.
void OwnResources::furnish(Prepared& request) {
    const Operation& operation = *request.operation;
    const bool is_in_own = request.subject != nullptr && request.subject->own != nullptr;
    const Operation* supplier = resources_.find("POST", operation.path);
    const ResourceKind* subject = resources_.subject_of(operation);
    if (subject != nullptr && subject->key.empty()) {
        supplier = is_in_own && operation.method != "PUT" ? subject->creator : nullptr;
    } else if (supplier == nullptr || resources_.lister_of(*supplier) != &operation ||
               !(is_in_own ||
                 (resources_.product_of(*supplier) && !contains(operation.path, "{")))) {
        supplier = nullptr;
    }
    if (const Made* made = supplier != nullptr ? obtain(*supplier, "").made : nullptr) {
        request.add_step(*made);
    }
}

std::optional<Prepared> OwnResources::address(const Operation& operation, const Made& made,
                                              const ResourceKind& resource,
                                              const Extract& id) const {
    const std::optional<Inputs> usual = caller_.suite().usual_inputs(operation);
    const std::optional<Place> place = resources_.id_place_of(operation);
    if (!usual || !place || !caller_.session().obstacle_to(operation).empty()) {
        return std::nullopt;
    }
    Prepared request(operation, *usual);
    request.follow(made.request);
    if (request.take(*place, made, id, name_of(Mention{*place, &resource}))) {
        return request;
    }
    // An invalid key that was accepted has to be deleted too.
    const bool is_our_key = made.own != nullptr && !id.pointer && id.header.empty();
    request.set(*place, id.value);
    request.add_step(made);
    return is_our_key ? std::optional(std::move(request)) : std::nullopt;
}

}  // namespace specgate::inline runner
