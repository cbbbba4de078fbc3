// Keeps a creation from naming a record that exists.
#include <algorithm>

#include "contracts/resources/view.h"
#include "runner/calls/exclusions.h"
#include "runner/calls/looks.h"
#include "runner/ownership/creations.h"
#include "runner/ownership/held.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"

namespace specgate::inline runner {
namespace {

// Somebody may well have an invented name that is no longer than this.
constexpr size_t max_common_length = 3;

bool has_value(const Json& item, const Prepared& request, const Place& place) {
    const std::string name = name_of(place);
    return item.contains(name) && is_alike(*find_value(request.inputs, place), &item.at(name));
}

bool is_the_point(const Case& test_case, const Place& place) {
    return test_case.expectation.aim == Aim::error ||
           (test_case.tested && is_within(place, *test_case.tested));
}

// The value is one that only the tests would send, or one that the config names for the operation.
bool is_settled(const Caller& caller, const Prepared& request, const Place& place) {
    return request.is_marked(place) ||
           caller.suite().fixed_values(*request.operation).pins(request.inputs, place);
}

}  // namespace

// No trial clears a key: an operation may create for each key but one that exists. Without a
// product, the key may also refer to something else, and a refusal of ours then proves nothing.
void Creations::avoid_taken_keys(const Case& test_case, Prepared& request) const {
    const Operation& operation = *request.operation;
    const ResourceKind* product = caller_.suite().resources().product_of(operation);
    const bool has_free_hand = may_change_anything(caller_.session().settings(), operation);
    if (product == nullptr && has_free_hand) {
        return;
    }
    for (const auto& [place, naming] : names_of(request)) {
        if (naming != Naming::key || is_settled(caller_, request, place)) {
            continue;
        }
        const std::optional<Answer> read =
            product ? look_up(caller_, *product, *find_value(request.inputs, place), request)
                    : std::nullopt;
        if (read && read->is_missing()) {
            continue;
        }
        if (!is_the_point(test_case, place)) {
            request.mark_anew(place, id_of(test_case));
            request.is_diverted = request.is_diverted || product == nullptr;
        } else if (read && is_success(read->status()) && !has_free_hand) {
            throw HeldBack(operation, "it may overwrite the record that has this key");
        }
    }
}

void Creations::take_own_names(const Case& test_case, Prepared& request) {
    for (const NameInput& name : names_of(request)) {
        if (habit(request, name.place) == Habit::finds_by_name &&
            !is_the_point(test_case, name.place) && !is_settled(caller_, request, name.place)) {
            request.mark_anew(name.place, id_of(test_case));
        }
    }
}

void Creations::refuse_to_overwrite(const Prepared& request, const std::optional<Answer>& list) {
    const Operation& operation = *request.operation;
    std::vector<NameInput> names = names_of(request);
    std::erase_if(names, [&](const NameInput& name) {
        return name.naming < Naming::name && habit(request, name.place) != Habit::finds_by_name;
    });
    const bool may_hit_any = names.empty() && overwriters_.contains(&operation);
    std::erase_if(names,
                  [&](const NameInput& name) { return is_settled(caller_, request, name.place); });
    for (const Json& item : list ? items_in(list->call()) : std::vector<Json>()) {
        const auto is_named = [&](const NameInput& name) {
            return has_value(item, request, name.place);
        };
        const bool may_be_hit = may_hit_any || std::ranges::any_of(names, is_named);
        if (const std::string obstacle =
                may_be_hit ? loans_.obstacle_to_borrowing(request, *list, item) : "";
            !obstacle.empty()) {
            throw HeldBack(operation, "it may overwrite a record that exists, and " + obstacle);
        }
    }
    for (const NameInput& name : names) {
        if (!is_whole(list) && may_hit_unlisted(request, name)) {
            throw HeldBack(operation,
                           "it may overwrite a record of the same `" + name_of(name.place) + "`");
        }
    }
}

bool Creations::may_hit_unlisted(const Prepared& request, const NameInput& name) {
    const Inputs& inputs = request.inputs;
    const ResourceKind* product = caller_.suite().resources().product_of(*request.operation);
    const bool is_one_of_few = listed_values(schemas_at(inputs, name.place)).has_value();
    if (!is_one_of_few && habit(request, name.place) != Habit::finds_by_name) {
        return false;
    }
    const bool is_key = product && fit_as_key(*product, name_of(name.place)) >= KeyFit::generic;
    if (const auto read = is_key
                              ? look_up(caller_, *product, *find_value(inputs, name.place), request)
                              : std::nullopt) {
        return is_success(read->status());
    }
    const bool writes_more = places_of_scalars(inputs).size() > 1;
    const bool is_short = plain_text(*find_value(inputs, name.place)).size() <= max_common_length;
    return writes_more && (is_short || is_written_in_spec(inputs, name.place));
}

}  // namespace specgate::inline runner
