#include "runner/cases/own_resources.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "contracts/state/reach.h"
#include "runner/cases/guard/ownership.h"

namespace specgate {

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
        if (supplier.method == "PUT" && !request.is_new && resources_.product_of(supplier)) {
            return {.lack = name + " could only overwrite what is there"};
        }
        try {
            const Answer answer =
                assist({&supplier, fmt::format("{}resource for {}", role, owner_)}, request);
            if (answer.made != nullptr) {
                return {answer.made};
            }
            supply.lack = fmt::format("{} answers {}", name, answer.status());
        } catch (const HeldBack&) {
            return {.lack = name + " is held back"};
        }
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
            request.mark(place, *key);
        }
    }
    const std::optional<Place> id_place =
        creator.method == "PUT" && product ? resources_.id_place_of(creator) : std::nullopt;
    return prepare(std::move(request),
                   [&](const Place& place) { return place != id_place && stays(place); });
}

Prepared OwnResources::prepare_apart(const Operation& creator, const Inputs& inputs,
                                     const std::string& owner) {
    auto in_use = std::exchange(in_use_, {});
    std::string case_at_hand = std::exchange(owner_, owner);
    Prepared request = prepare_creation(creator, inputs, "");
    in_use_.swap(in_use);
    owner_ = std::move(case_at_hand);
    return request;
}

Answer OwnResources::send(const Case& test_case, Prepared request) {
    std::unique_lock lock(mutex_, std::defer_lock);
    if (reach_of(resources_, *request.operation) != Reach::nothing) {
        lock.lock();
    }
    Answer answer = guard_.send(test_case, std::move(request));
    answer.made = adopt(answer);
    return answer;
}

Answer OwnResources::assist(const Case& errand, Prepared request) {
    Answer answer = send(errand, std::move(request));
    caller_.keep_strays(answer);
    return answer;
}

bool OwnResources::tries(const Case& trial, Prepared request) {
    const size_t count = made_.size();
    try {
        const Answer answer = send(trial, std::move(request));
        caller_.keep_strays_of_first_call(answer);
        remove_all_but(count);
        return answer.has_succeeded();
    } catch (const HeldBack&) {
        return false;
    }
}

std::vector<Violation> OwnResources::put_back() {
    const std::scoped_lock lock(mutex_);
    return guard_.put_back();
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
    Made& made = made_.emplace_back(Made{answer.request, answer.call(), answer.line});
    settle_ownership(caller_, made);
    return &made;
}

void OwnResources::turn_to(const std::string& owner) {
    const std::scoped_lock lock(mutex_);
    in_use_.clear();
    owner_ = owner;
}

void OwnResources::remove(const Made& made) {
    const Operation* deleter = made.own->deleter;
    const std::optional<Prepared> request =
        deleter != nullptr ? address(*deleter, made, *made.own, made.key) : std::nullopt;
    if (!request) {
        return;
    }
    try {
        // It may have gone with its parent.
        if (const Answer answer = guard_.send({deleter, "cleaning up"}, *request);
            !answer.is_missing()) {
            caller_.keep_strays(answer);
            leftovers_ += is_success(answer.status()) ? 0 : 1;
        }
    } catch (const HeldBack&) {
        ++leftovers_;
    }
}

void OwnResources::clear() {
    const std::scoped_lock lock(mutex_);
    in_use_.clear();
    remove_all_but(0);
}

void OwnResources::remove_all_but(size_t count) {
    for (; made_.size() > count; made_.pop_back()) {
        if (made_.back().own != nullptr && !made_.back().is_deleted) {
            remove(made_.back());
        }
    }
}

}  // namespace specgate
