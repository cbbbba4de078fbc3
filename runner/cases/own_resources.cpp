#include "runner/cases/own_resources.h"

#include <algorithm>

#include <fmt/core.h>

#include "contracts/judge.h"
#include "contracts/names.h"
#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate {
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

// The invented id 1 may well be someone's.
void keep_off_others(Prepared& request, const Place& place) {
    if (!is_safe_method(request.operation->method) && is_in_path(place) &&
        !is_written_in_spec(request.inputs, place)) {
        const Json invented = *find_value(request.inputs, place);
        request.set(place,
                    unheard_of(request.inputs, place, seed_of(name_of(place))).value_or(invented));
    }
}

// A 200 where 201 is possible, or for an id that the spec gave, may have updated what was there.
bool has_created(const Answer& answer, const ResourceKind& product) {
    const Call call = answer.call();
    const std::optional<Extract> id = find_id(product, call);
    if (call.operation->method == "PUT" || !id || id->is_guess) {
        return answer.request.has_new_key;
    }
    const auto is_given_id = [&](const Place& place) {
        return place.parameter == nullptr && fit_as_key(product, name_of(place)) > 1 &&
               plain_text(*find_value(call.inputs, place)) == plain_text(id->value) &&
               is_written_in_spec(call.inputs, place);
    };
    const bool may_answer_201 =
        std::ranges::count(call.operation->responses, "201", &Response::status) > 0;
    return answer.status() == 201 ||
           ((!may_answer_201 || answer.status() != 200) &&
            std::ranges::none_of(places_of_scalars(call.inputs), is_given_id));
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
    request.has_new_key = key.has_value();
    for (const Mention& mention : mentions) {
        const auto value =
            key ? fitted(*key, schemas_at(request.inputs, mention.place)) : std::nullopt;
        if (value && !stays(mention.place)) {
            request.set(mention.place, *value);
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
        request.lack = supply.made
                           ? name_of(*supplier) + " gives no id that fits " + name_of(mention.place)
                           : supply.lack;
        keep_off_others(request, mention.place);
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
    const bool is_in_own = request.subject != nullptr && request.subject->is_own;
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

OwnResources::Supply OwnResources::obtain(const Operation& supplier, const std::string& role) {
    // The entry is there while it is being made, which ends a circle of references.
    const auto [entry, is_new] = in_use_.try_emplace(
        {&supplier, role}, Supply{.lack = name_of(supplier) + " needs what it makes"});
    if (is_new) {
        entry->second = make(supplier, role);
    }
    return entry->second;
}

OwnResources::Supply OwnResources::make(const Operation& supplier, const std::string& role) {
    const ContractSuite& suite = caller_.suite();
    const std::string name = name_of(supplier);
    Supply supply{.lack = name + " has no valid request"};
    std::vector<Json> tried;
    for (const auto draft :
         {&ContractSuite::usual_inputs, &ContractSuite::lean_inputs, &ContractSuite::full_inputs}) {
        if (const std::string obstacle = caller_.session().obstacle_to(supplier);
            !obstacle.empty()) {
            return {.lack = fmt::format("{} is not called ({})", name, obstacle)};
        }
        const std::optional<Inputs> inputs = (suite.*draft)(supplier);
        if (!inputs || std::ranges::count(tried, inputs->body) > 0) {
            continue;
        }
        tried.push_back(inputs->body);
        const Prepared request = prepare_creation(supplier, *inputs, role);
        if (supplier.method == "PUT" && !request.has_new_key && resources_.product_of(supplier)) {
            return {.lack = name + " could only overwrite what is there"};
        }
        const Answer answer =
            caller_.assist(request, fmt::format("{}resource for {}", role, owner_));
        if (Made* made = adopt(answer)) {
            return {made};
        }
        supply.lack = fmt::format("{} answers {}", name, answer.status());
    }
    return supply;
}

// A key that the client chooses must be ours, even where the spec has an example of it.
Prepared OwnResources::prepare_creation(const Operation& creator, const Inputs& inputs,
                                        const std::string& role) {
    const ContractSuite& suite = caller_.suite();
    const FixedValues fixed = suite.fixed_values(creator);
    const std::string owner = fmt::format("resource {} {}", role, owner_);
    Prepared request(creator, suite.personalised(creator, inputs, owner));
    const ResourceKind* product = resources_.product_of(creator);
    const auto stays = [&](const Place& place) { return fixed.holds(inputs, place); };
    for (const Place& place : places_of_scalars(inputs)) {
        const bool is_key = product != nullptr && parent_of(place) == Place() &&
                            fit_as_key(*product, name_of(place)) > 2;
        if (const auto key = is_key && !stays(place) ? unheard_of(inputs, place, seed_of(owner))
                                                     : std::nullopt) {
            request.set(place, *key);
        }
    }
    const std::optional<Place> id_place =
        creator.method == "PUT" && product ? resources_.id_place_of(creator) : std::nullopt;
    return prepare(std::move(request),
                   [&](const Place& place) { return place != id_place && stays(place); });
}

Made* OwnResources::adopt(const Answer& answer) {
    const std::scoped_lock lock(mutex_);
    const Operation& operation = *answer.request.operation;
    const ResourceKind* product = resources_.product_of(operation);
    const bool is_sent_to_it = answer.status() == 303 && product != nullptr;
    if (!is_success(answer.status()) && !is_sent_to_it) {
        return nullptr;
    }
    const ResourceKind* subject = resources_.subject_of(operation);
    if (Made* made = answer.request.subject;
        made && subject && subject->deleter == &operation && !subject->key.empty()) {
        made->is_deleted = true;
    }
    const bool is_own = product != nullptr && has_created(answer, *product);
    return &made_.emplace_back(Made{answer.request, answer.call(), answer.line, is_own});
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
    const bool fits = request.take(*place, made, id, name_of(Mention{*place, &resource}));
    return fits ? std::optional(std::move(request)) : std::nullopt;
}

void OwnResources::turn_to(const std::string& owner) {
    const std::scoped_lock lock(mutex_);
    in_use_.clear();
    owner_ = owner;
}

void OwnResources::remove(const Made& made) {
    const ResourceKind& resource = *resources_.product_of(*made.call.operation);
    const std::optional<Extract> id = find_id(resource, made.call);
    const std::optional<Prepared> request = resource.deleter != nullptr && id
                                                ? address(*resource.deleter, made, resource, *id)
                                                : std::nullopt;
    if (!request) {
        return;
    }
    const Answer answer = caller_.call({resource.deleter, "cleaning up"}, *request);
    // It may have gone with its parent.
    if (answer.status() != 404 && answer.status() != 410) {
        caller_.keep_strays(answer);
        leftovers_ += is_success(answer.status()) ? 0 : 1;
    }
}

void OwnResources::clear() {
    const std::scoped_lock lock(mutex_);
    in_use_.clear();
    for (; !made_.empty(); made_.pop_back()) {
        if (made_.back().is_own && !made_.back().is_deleted) {
            remove(made_.back());
        }
    }
}

}  // namespace specgate
