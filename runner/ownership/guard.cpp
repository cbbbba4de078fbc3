#include "runner/ownership/guard.h"

#include <algorithm>

#include "contracts/resources/reach.h"
#include "runner/calls/exclusions.h"
#include "runner/calls/looks.h"
#include "runner/ownership/renames.h"
#include "runner/ownership/targets.h"
#include "specs/schemas/children.h"

namespace specgate::inline runner {
namespace {

// "/settings", "/flags/{name}" with an enum, or "/tenants/{id}/settings" for the config's tenant.
bool has_settings_path(const Caller& caller, const Prepared& request) {
    const Operation& operation = *request.operation;
    const FixedValues fixed = caller.suite().fixed_values(operation);
    return std::ranges::all_of(places_of_scalars(request.inputs), [&](const Place& place) {
        const bool is_scope = fixed.holds(request.inputs, place) && !operation.path.ends_with('}');
        return !is_in_path(place) || is_scope || listed_values(schemas_at(request.inputs, place));
    });
}

// A request that was pointed at nothing is refused for that, which says nothing of its case.
bool has_missed_its_point(const Case& test_case, const Answer& answer) {
    const int status = answer.status();
    const bool is_declined = status >= 400 && status != 401 && status != 429;
    return answer.is_missing() || (is_declined && test_case.expectation.aim == Aim::success);
}

}  // namespace

Answer Guard::send(const Case& test_case, Prepared request) {
    const Operation& operation = *request.operation;
    const Reach reach = reach_of(caller_.suite().resources(), operation);
    if (reach != Reach::nothing && !may_change_anything(caller_.session().settings(), operation)) {
        keep_off_others(test_case, request);
    }
    if (reach == Reach::changes) {
        clear_new_key(caller_, test_case, request);
    }
    Answer answer = reach == Reach::adds ? creations_.send(test_case, std::move(request))
                                         : caller_.call(key_, test_case, std::move(request));
    if (answer.request.is_diverted && has_missed_its_point(test_case, answer)) {
        throw HeldBack(operation, why_not_own(answer.request), answer.status());
    }
    return answer;
}

void Guard::keep_off_others(const Case& test_case, Prepared& request) {
    const Operation& operation = *request.operation;
    const Resources& resources = caller_.suite().resources();
    const bool changes = reach_of(resources, operation) == Reach::changes;
    const std::vector<Mention> targets = targets_in(resources, operation, request.inputs);
    std::vector<Mention> strangers = targets;
    std::erase_if(strangers,
                  [&](const Mention& target) { return is_at_disposal(caller_, request, target); });
    const bool is_aimed = !targets.empty() && is_sure_of_aim(test_case, request, targets);
    if ((strangers.empty() && (is_aimed || !changes)) || (changes && borrows_setting(request))) {
        return;
    }
    if (!is_aimed) {
        throw HeldBack(operation,
                       "it names no record of the tests' own, so it could change any, or all");
    }
    for (const Mention& stranger : strangers) {
        if (!aim_at_nothing(caller_, test_case, request, stranger)) {
            throw HeldBack(operation, why_not_own(request));
        }
    }
}

bool Guard::borrows_setting(const Prepared& request) {
    const Operation& operation = *request.operation;
    const Resources& resources = caller_.suite().resources();
    if (is_removal(operation) || resources.kind_acted_on(operation) != nullptr ||
        !has_settings_path(caller_, request)) {
        return false;
    }
    const std::optional<Answer> read =
        look_along(caller_, resources.find("GET", operation.path), request);
    if (!read || !is_success(read->status())) {
        return false;
    }
    loans_.borrow_setting(request, *read);
    return true;
}

}  // namespace specgate::inline runner
