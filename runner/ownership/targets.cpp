#include "runner/ownership/targets.h"

#include <algorithm>

#include "contracts/http/names.h"
#include "contracts/resources/reach.h"
#include "runner/calls/looks.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/children.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

constexpr int max_other_keys = 3;

// Nobody else has an unheard-of key of this length, so it needs no look.
constexpr size_t min_unique_length = 8;

std::string text_at(const Prepared& request, const Place& place) {
    return plain_text(*find_value(request.inputs, place));
}

bool adds_removable_child(const Caller& caller, const Prepared& request) {
    const Resources& resources = caller.suite().resources();
    const ResourceKind* child = resources.product_of(*request.operation);
    return child != nullptr && child->deleter != nullptr &&
           caller.session().obstacle_to(*child->deleter).empty();
}

// A name below a parent of our own is ours. An id is not, since a service may go by that alone.
bool is_below_own(const Caller& caller, const Prepared& request, const Mention& target) {
    const auto is_own_parent = [&](const Mention& mention) {
        return is_in_path(mention.place) && request.names_own(mention);
    };
    return is_in_path(target.place) && !names_an_id(name_of(target.place)) &&
           find_value(request.inputs, target.place)->is_string() &&
           std::ranges::any_of(
               caller.suite().resources().mentions_in(*request.operation, request.inputs),
               is_own_parent);
}

bool is_about(const Case& test_case, const Place& place) {
    const std::optional<Place>& tested = test_case.tested;
    return (tested && is_within(*tested, place)) ||
           std::ranges::count(test_case.written, place) > 0;
}

// The body may repeat the key of the path.
bool give_other_key(const Caller& caller, Prepared& request, const Mention& target, int attempt) {
    const std::string old = text_at(request, target.place);
    const int seed = seed_of(request.operation->path + old + std::to_string(attempt));
    const std::optional<Json> key = unheard_of(request.inputs, target.place, seed);
    if (!key) {
        return false;
    }
    for (const Mention& mention :
         caller.suite().resources().mentions_in(*request.operation, request.inputs)) {
        if (mention.resource == target.resource && text_at(request, mention.place) == old) {
            request.set(mention.place,
                        fitted(*key, schemas_at(request.inputs, mention.place)).value_or(*key));
        }
    }
    request.is_diverted = request.is_diverted || !request.is_marked(target.place);
    request.mark(target.place, *key);
    return true;
}

bool names_nothing(const Caller& caller, const Case& test_case, const Prepared& request,
                   const Mention& target) {
    const Aim aim = test_case.expectation.aim;
    const Json& key = *find_value(request.inputs, target.place);
    const bool is_tested = is_about(test_case, target.place);
    const bool is_unheard_of =
        request.is_marked(target.place) || (is_tested && aim == Aim::absence);
    if (is_unheard_of && plain_text(key).size() >= min_unique_length) {
        return true;
    }
    const std::optional<Answer> read =
        target.resource ? look_up(caller, *target.resource, key, request) : std::nullopt;
    const int status = read ? read->status() : 0;
    const bool is_invalid = is_tested && aim == Aim::refusal;
    if (read && (read->is_missing() || (is_invalid && (status == 400 || status == 422)))) {
        return true;
    }
    // An id below its minimum is 0, which may well exist. A malformed text will not.
    return !is_success(status) && (is_unheard_of || (is_invalid && key.is_string()));
}

}  // namespace

bool is_at_disposal(const Caller& caller, const Prepared& request, const Mention& target) {
    const Operation& operation = *request.operation;
    const FixedValues fixed = caller.suite().fixed_values(operation);
    if (request.names_own(target) || fixed.pins(request.inputs, target.place) ||
        is_below_own(caller, request, target)) {
        return true;
    }
    return reach_of(caller.suite().resources(), operation) == Reach::adds &&
           !operation.path.ends_with('}') &&
           (fixed.holds(request.inputs, target.place) || adds_removable_child(caller, request) ||
            listed_values(schemas_at(request.inputs, target.place)));
}

bool is_sure_of_aim(const Case& test_case, const Prepared& request,
                    const std::vector<Mention>& targets) {
    const auto is_sure = [&](const Mention& target) {
        const Parameter* parameter = target.place.parameter;
        return parameter != nullptr && (is_in_path(target.place) || parameter->required);
    };
    const auto is_spoilt = [&](const Mention& target) {
        const bool is_tested = test_case.tested && is_within(target.place, *test_case.tested);
        return test_case.expectation.aim == Aim::refusal &&
               (is_tested || test_case.damage != Damage::none);
    };
    const auto asks_for_all = [&](const Place& place) {
        return lowercase(name_of(place)) == "all" && *find_value(request.inputs, place) != false;
    };
    const bool replaces_all = request.operation->method == "PUT" && request.inputs.body.is_array();
    return std::ranges::any_of(targets, is_sure) ||
           (std::ranges::none_of(targets, is_spoilt) && !replaces_all &&
            std::ranges::none_of(places_of_scalars(request.inputs), asks_for_all));
}

bool aim_at_nothing(const Caller& caller, const Case& test_case, Prepared& request,
                    const Mention& target) {
    // The other request of a story would not follow to another key.
    const bool is_ours = request.is_marked(target.place);
    const bool may_move = !is_about(test_case, target.place) && (is_ours || !test_case.story);
    if (may_move && !is_ours) {
        give_other_key(caller, request, target, 0);
    }
    for (int attempt = 1; !names_nothing(caller, test_case, request, target); ++attempt) {
        if (!may_move || attempt > max_other_keys ||
            !give_other_key(caller, request, target, attempt)) {
            return false;
        }
    }
    request.is_new = request.is_new || is_in_path(target.place);
    return true;
}

std::string why_not_own(const Prepared& request) {
    if (!request.lack.empty()) {
        return "it has no resource of its own, since " + request.lack;
    }
    return request.subject != nullptr && !is_safe_method(request.subject->call.operation->method)
               ? "nothing shows that what " + name_of(*request.subject->call.operation) +
                     " answers with is new, and has that key"
               : "it could change a record that the tests did not make";
}

}  // namespace specgate::inline runner
