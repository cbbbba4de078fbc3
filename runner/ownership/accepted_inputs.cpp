#include "runner/ownership/accepted_inputs.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace specgate::inline runner {

void AcceptedInputs::note(const Case& test_case, const Answer& answer) {
    const Operation& operation = *answer.request.operation;
    if (test_case.expectation.aim != Aim::success) {
        return;
    }
    Lesson& lesson = lessons_[&operation];
    lesson.has_refused = lesson.has_refused || refuses_inputs(answer.status());
    lesson.has_succeeded = lesson.has_succeeded || answer.has_succeeded();
    if (!answer.has_succeeded() || !test_case.is_sent_as_is || lesson.found) {
        return;
    }
    const std::optional<Inputs> usual = suite_.usual_inputs(operation);
    if (usual && has_same_members(usual->body, test_case.inputs.body)) {
        lesson.found.emplace();
    } else if (usual && lesson.of_a_case.empty()) {
        lesson.of_a_case = adjustments_towards(*usual, test_case.inputs);
    }
}

bool AcceptedInputs::begins_search(const Operation& operation, Filling parents) {
    const auto lesson = lessons_.find(&operation);
    return lesson != lessons_.end() && lesson->second.has_refused && !lesson->second.found &&
           operation.body && lesson->second.searches.insert(parents).second;
}

void AcceptedInputs::end_search(const Operation& operation, Adjustments found) {
    lessons_[&operation].found = std::move(found);
}

const Adjustments& AcceptedInputs::adjustments_of(const Operation& operation) const {
    static const Adjustments none;
    const auto lesson = lessons_.find(&operation);
    if (lesson == lessons_.end() || lesson->second.searches.empty()) {
        return none;
    }
    return lesson->second.found ? *lesson->second.found : lesson->second.of_a_case;
}

Inputs AcceptedInputs::adjusted(const Operation& operation, Inputs inputs, const std::string& owner,
                                const PlaceFilter& stays) const {
    const std::vector<Place> changed = adjust(inputs, adjustments_of(operation), stays);
    if (!changed.empty()) {
        personalise(inputs, seed_of(owner), [&](const Place& place) {
            return std::ranges::none_of(
                changed, [&](const Place& outer) { return is_within(place, outer); });
        });
    }
    return inputs;
}

bool AcceptedInputs::has_succeeded(const Operation& operation) const {
    const auto lesson = lessons_.find(&operation);
    return lesson != lessons_.end() && lesson->second.has_succeeded;
}

}  // namespace specgate::inline runner
