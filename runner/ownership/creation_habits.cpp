// The trials by which an operation's habits are learned.
#include <algorithm>

#include <fmt/format.h>

#include "contracts/resources/reach.h"
#include "runner/ownership/creations.h"
#include "runner/ownership/own_resources.h"

namespace specgate::inline runner {

std::vector<NameInput> Creations::names_of(const Prepared& request) const {
    const Inputs& inputs = request.inputs;
    if (named_.operation != request.operation || named_.inputs.content != inputs.content ||
        named_.inputs.parameters != inputs.parameters || named_.inputs.body != inputs.body) {
        const ResourceKind* product = caller_.suite().resources().product_of(*request.operation);
        named_ = {request.operation, inputs, names_in(inputs, product)};
    }
    std::vector<NameInput> names = named_.names;
    std::erase_if(names, [&](const NameInput& name) {
        return std::ranges::count(request.bound, name.place) > 0;
    });
    return names;
}

Creations::Habit& Creations::habit(const Prepared& request, const Place& place) {
    return habits_[{request.operation, name_of(place)}];
}

bool Creations::surely_adds(const Prepared& request) {
    return habit(request, {}) == Habit::adds &&
           std::ranges::all_of(names_of(request), [&](const NameInput& name) {
               return habit(request, name.place) == Habit::adds;
           });
}

// The inputs for a trial of the request's names; nothing if each has had one, or cannot be ours.
std::optional<Inputs> Creations::plan_trial(const Prepared& request) {
    std::optional<Inputs> inputs = caller_.suite().usual_inputs(*request.operation);
    bool is_needed = false;
    for (const NameInput& name : names_of(request)) {
        if (Habit& known = habit(request, name.place); known == Habit::untried) {
            known = Habit::unknown;
            is_needed = is_needed || unheard_of(request.inputs, name.place, 0);
            if (inputs && find_value(*inputs, name.place) == nullptr) {
                inputs = caller_.suite().full_inputs(*request.operation);
            }
        }
    }
    return is_needed ? inputs : std::nullopt;
}

// Before a name that somebody may have is sent, a creation with names of our own shows the habit.
// If it is refused, some text may refer to another record; then only the identities are ours.
void Creations::try_own_names(const Prepared& request) {
    const std::optional<Inputs> inputs = plan_trial(request);
    if (!inputs) {
        return;
    }
    const Operation& operation = *request.operation;
    const Case trial{&operation,
                     fmt::format("a trial of {} inputs", places_of_scalars(*inputs).size())};
    const FixedValues fixed = caller_.suite().fixed_values(operation);
    const Prepared plain = own_.prepare_apart(operation, *inputs, id_of(trial));
    for (const Naming least : {Naming::text, Naming::identity}) {
        Prepared own = plain;
        bool is_harmless = true;
        for (const auto& [place, naming] : names_of(plain)) {
            habit(own, place) = std::max(habit(own, place), Habit::unknown);
            if (naming >= least && !fixed.holds(plain.inputs, place)) {
                own.mark_anew(place, id_of(trial));
            }
            is_harmless = is_harmless && (naming != Naming::name || own.is_marked(place));
        }
        if (!is_harmless || own.marks.empty() || own_.tries(trial, std::move(own))) {
            return;
        }
    }
}

void Creations::learn_from(const Case& test_case, const Answer& answer) {
    const Prepared& request = answer.request;
    std::vector<Place> open{Place()};
    std::ranges::transform(names_of(request), std::back_inserter(open), &NameInput::place);
    std::erase_if(open, [&](const Place& place) { return habit(request, place) > Habit::unknown; });
    if (open.empty()) {
        return;
    }
    const Lesson lesson = repeat(test_case, answer);
    for (const Place& place : open) {
        const bool tells = std::ranges::count(lesson.telling, place) > 0;
        habit(request, place) = tells ? Habit::finds_by_name : lesson.habit;
    }
}

Creations::Lesson Creations::repeat(const Case& test_case, const Answer& answer) {
    const Resources& resources = caller_.suite().resources();
    const Prepared& request = answer.request;
    const Answer again = caller_.probe(key_, test_case, request);
    if (again.status() == 0 || again.status() == 429) {
        return {Habit::unknown};
    }
    // "Is a member already" does not say that the user was made.
    if (again.has_succeeded() ? makes_another(answer, again)
                              : !may_attach(resources, *request.operation)) {
        return {Habit::adds};
    }
    if (!key_in(answer.call(), resources.product_of(*request.operation))) {
        const bool may_find =
            again.status() != answer.status() || resources.lister_of(*request.operation);
        return {Habit::finds, may_find ? request.marks : std::vector<Place>()};
    }
    return {Habit::finds, find_telling_names(test_case, answer)};
}

// The fewest of our own values that, once changed, make the same request give another record.
std::vector<Place> Creations::find_telling_names(const Case& test_case, const Answer& answer) {
    for (const Naming least : {Naming::identity, Naming::text}) {
        Prepared renamed = answer.request;
        renamed.marks.clear();
        for (const auto& [place, naming] : names_of(renamed)) {
            if (naming >= least && answer.request.is_marked(place)) {
                renamed.mark_anew(place, "other names");
            }
        }
        if (!renamed.marks.empty() &&
            makes_another(answer, caller_.probe(key_, test_case, renamed))) {
            return renamed.marks;
        }
    }
    return {};
}

// What it has made is deleted with the rest.
bool Creations::makes_another(const Answer& first, Answer next) {
    const ResourceKind* product = caller_.suite().resources().product_of(*first.request.operation);
    const std::optional<Json> key = key_in(next.call(), product);
    next.request.is_new = next.has_succeeded() && key && key != key_in(first.call(), product);
    own_.adopt(next);
    return next.request.is_new;
}

}  // namespace specgate::inline runner
