#include "runner/cases/own_resources.h"

#include <algorithm>

#include <fmt/core.h>

#include "specs/documents/json_text.h"

namespace specgate {
namespace {

// A 200 where 201 is possible, or for an id that the spec gave, may have updated what was there.
bool has_created(const Answer& answer, const ResourceKind& product) {
    const Call call = answer.call();
    const std::optional<Extract> id = find_id(product, call);
    if (call.operation->method == "PUT" || !id || id->is_guess) {
        return answer.request.has_new_key;
    }
    const auto is_given_id = [&](const Place& place) {
        return place.parameter == nullptr &&
               fit_as_key(product, name_of(place)) >= KeyFit::generic &&
               plain_text(*find_value(call.inputs, place)) == plain_text(id->value) &&
               is_written_in_spec(call.inputs, place);
    };
    const bool may_answer_201 = documents(*call.operation, 201);
    return answer.status() == 201 ||
           ((!may_answer_201 || answer.status() != 200) &&
            std::ranges::none_of(places_of_scalars(call.inputs), is_given_id));
}

}  // namespace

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
                            fit_as_key(*product, name_of(place)) >= KeyFit::close;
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
    if (!answer.is_missing()) {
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
