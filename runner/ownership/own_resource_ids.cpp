// How a request gets the ids of the resources that it names.
#include <algorithm>

#include <fmt/format.h>

#include "contracts/http/names.h"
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

// Where PUT /files/{name} updates a file, a POST there that answers 201 makes one of a new name.
bool makes_it(const Resources& resources, const Operation& operation, const Mention& mention) {
    const std::string name = name_of(mention.place);
    return operation.method == "POST" && documents(operation, 201) && is_in_path(mention.place) &&
           !names_an_id(name) && operation.path.ends_with("{" + name + "}") &&
           resources.find("PUT", operation.path) != nullptr;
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
        } else if (!stays(mention.place) && !makes_it(resources_, operation, mention)) {
            bind(request, mention, stays);
        }
    }
    if (of_product.empty() || !link_to_own(request, of_product[0], stays)) {
        give_new_key(request, of_product, stays);
    }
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
std::vector<OwnResources::Supplier> OwnResources::suppliers_for(const Prepared& request,
                                                                const Mention& mention) const {
    const Operation& operation = *request.operation;
    const ResourceKind& resource = *mention.resource;
    const bool is_read = is_safe_method(operation.method);
    const bool is_changed =
        !is_read &&
        (mention.place == resources_.id_place_of(operation) ||
         mention.resource == resources_.subject_of(operation)) &&
        (operation.method != "POST" || resources_.product_of(operation) == nullptr);
    const bool may_be_others = !is_changed && !is_written_in_spec(request.inputs, mention.place);
    const Supplier lister{resource.creator != nullptr && !resource.is_creators_own
                              ? resource.creator
                              : resource.lister,
                          &resource, mention.role};

    std::vector<Supplier> suppliers;
    const auto add = [&](const Supplier& supplier) {
        if (supplier.operation != nullptr) {
            suppliers.push_back(supplier);
        }
    };
    const bool is_made = resource.is_made_on_demand();
    const bool can_be_made = is_made && caller_.session().obstacle_to(*resource.creator).empty();
    if (can_be_made || (is_made && !may_be_others)) {
        add({resource.creator, &resource, mention.role});
    }
    if (may_be_others && is_read) {
        add(lister);
        add({resource.teller, &resource, mention.role});
    }
    if (resource.source != nullptr && (is_changed || may_be_others)) {
        add({resource.source->creator, resource.source, mention.role + mention.source_role});
    }
    if (may_be_others && !is_read && (!can_be_made || resource.is_creator_guessed)) {
        add(lister);
    }
    if (may_be_others && resource.catalogue != nullptr) {
        add({resource.catalogue->lister, resource.catalogue, mention.role});
    }
    return suppliers;
}

// The supply has a `made` only if the request now names that.
Supply OwnResources::bind_from(const Supplier& supplier, Prepared& request, const Mention& mention,
                               const PlaceFilter& stays) {
    Supply supply = obtain(*supplier.operation, supplier.role);
    if (supply.made == nullptr) {
        return supply;
    }
    std::optional<Key> key = key_of(*supplier.kind, *supply.made);
    std::string name = name_of(Mention{mention.place, supplier.kind, supplier.role});

    // "club_id" takes the row's id, though the path goes by the club's name.
    const bool is_its_path = is_in_path(mention.place) && supplier.kind == mention.resource;
    if (!is_its_path && names_an_id(name_of(mention.place)) && !names_an_id(supplier.kind->key)) {
        const std::optional<Extract> id = find_id({.key = "id"}, supply.made->call);
        if (id && (!key || key->id.value != id->value)) {
            key = Key{*id};
            name += "_id";
        }
    }
    if (!key || !request.take(mention.place, *supply.made, *key, name, stays)) {
        return {.lack = name_of(*supplier.operation) + " gives no id that fits " +
                        name_of(mention.place)};
    }
    if (is_in_path(mention.place) && supplier.kind == mention.resource) {
        request.follow(supply.made->request, stays);
    }
    return supply;
}

void OwnResources::bind(Prepared& request, const Mention& mention, const PlaceFilter& stays) {
    std::optional<Supply> first_lack;
    for (const Supplier& supplier : suppliers_for(request, mention)) {
        const Supply supply = bind_from(supplier, request, mention, stays);
        if (supply.made == nullptr) {
            first_lack = first_lack.value_or(supply);
            continue;
        }
        const std::optional<Place> id_place = resources_.id_place_of(*request.operation);
        const Parameter* parameter = mention.place.parameter;
        if (id_place ? mention.place == id_place : parameter != nullptr && parameter->required) {
            request.subject = supply.made;
        }
        return;
    }
    if (first_lack && request.lack.empty()) {
        request.lack = first_lack->lack;
    }
    if (first_lack && is_in_path(mention.place) && request.hold.empty()) {
        request.hold = first_lack->hold;
    }
}

// A link is new if the resource that it leads to is.
bool OwnResources::link_to_own(Prepared& request, const Mention& mention,
                               const PlaceFilter& stays) {
    const ResourceKind* source = mention.resource->source;
    if (source == nullptr || stays(mention.place)) {
        return false;
    }
    Prepared linked = request;
    const Supplier supplier{source->creator, source, mention.source_role};
    const Made* made = bind_from(supplier, linked, mention, stays).made;
    if (made == nullptr || made->own == nullptr) {
        return false;
    }
    request = std::move(linked);
    request.is_new = true;
    return true;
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
                                              const ResourceKind& resource, const Key& key) const {
    const std::optional<Inputs> usual = caller_.suite().usual_inputs(operation);
    const std::optional<Place> place = resources_.id_place_of(operation);
    if (!usual || !place || !caller_.session().obstacle_to(operation).empty()) {
        return std::nullopt;
    }
    Prepared request(operation, *usual);
    request.follow(made.request);
    if (request.take(*place, made, key, name_of(Mention{*place, &resource}))) {
        if (made.call.operation->method == "PUT" && resource.source != nullptr) {
            request.follow(made.request);  // It has the variables for the keys that it was given.
        }
        return request;
    }
    // An invalid key that was accepted has to be deleted too.
    const Extract& id = key.id;
    const bool is_our_key = made.own != nullptr && !id.pointer && id.header.empty();
    request.set(*place, id.value);
    request.add_step(made);
    return is_our_key ? std::optional(std::move(request)) : std::nullopt;
}

}  // namespace specgate::inline runner
