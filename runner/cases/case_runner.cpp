#include "runner/cases/case_runner.h"

#include <algorithm>

#include "contracts/cases/pending_case.h"
#include "contracts/resources/reach.h"
#include "runner/calls/curl_line.h"
#include "runner/calls/exclusions.h"
#include "runner/cases/answers.h"
#include "runner/cases/story_player.h"
#include "support/digest.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

constexpr size_t max_controls = 20;

Result blank_result(const Case& test_case) {
    const bool is_after_removal = test_case.story && test_case.story->plot == Plot::remove &&
                                  test_case.story->second == test_case.operation;
    return {.id = id_of(test_case),
            .operation = name_of(*test_case.operation),
            .case_name = test_case.name,
            .request_digest =
                test_case.request ? Digest().add(curl_line(*test_case.request)).text() : "",
            .expects_refusal = test_case.expectation.aim != Aim::success || is_after_removal};
}

void note_pending(const Case& test_case, Result& result) {
    result.pending = find_pending(test_case).reason;
    for (Violation& violation : result.violations) {
        violation.pending = violation.pending.empty() ? result.pending : violation.pending;
    }
}

}  // namespace

const Operation& writer_of(const Case& test_case) {
    return test_case.story ? *test_case.story->first : *test_case.operation;
}

Result CaseRunner::run(const Case& test_case) {
    Result result = blank_result(test_case);
    result.note = obstacle_to(test_case);
    if (result.note.empty() && !dead_ends_.spares(test_case, result)) {
        result = attempt_with_fuller_parents(test_case);
    }
    // Whatever was in the way, a rate limit is not the same as a verdict on the case.
    if (result.status == Status::skipped &&
        session_.throttle().has_given_up_on(*test_case.operation)) {
        result.response_status = 429;
    }
    if (result.status != Status::passed) {
        note_pending(test_case, result);
    }
    twins_.note(test_case, result);
    return result;
}

std::optional<Result> CaseRunner::outcome_of_twin(const Case& test_case) const {
    const Result* twin = obstacle_to(test_case).empty() ? twins_.find(test_case) : nullptr;
    if (twin == nullptr) {
        return std::nullopt;
    }
    const Result own = blank_result(test_case);
    Result result = *twin;
    result.id = own.id;
    result.case_name = own.case_name;
    result.request_digest = own.request_digest;
    return result;
}

// A fault that the bare parents have shown stands, whatever the filled ones show.
Result CaseRunner::attempt_with_fuller_parents(const Case& test_case) {
    Result result = attempt(test_case);
    const Operation& writer = writer_of(test_case);
    if (only_reads(test_case) || test_case.expectation.aim != Aim::success ||
        !own_.may_need_filling(writer)) {
        return result;
    }
    own_.begin_filling_trial(writer);
    Result again = attempt(test_case);
    own_.end_filling_trial(writer);
    return may_run_again(result) ? again : result;
}

// A refused write is sent once more, if a search shows what its body lacks.
Result CaseRunner::attempt(const Case& test_case) {
    Result result = run_guarded(test_case);
    if (only_reads(test_case) || !may_run_again(result)) {
        return result;
    }
    // A case that stays as it is needs a search only to tell whether its parents are the trouble.
    const Operation& writer = writer_of(test_case);
    const bool may_adjust = !test_case.is_sent_as_is;
    const bool doubts_parents =
        own_.may_need_filling(writer) || own_.filling_for(writer) == Filling::filled;
    const bool has_learned = (may_adjust || doubts_parents) && own_.learn_inputs(writer);
    put_back(result);
    return has_learned && may_adjust && may_run_again(result) ? run_guarded(test_case) : result;
}

// The inputs of the case or of its control, with what the operation has turned out to want.
Inputs CaseRunner::adjusted(const Case& test_case, Inputs inputs) const {
    const Operation& operation = *test_case.operation;
    if (only_reads(test_case) || test_case.is_sent_as_is ||
        own_.accepted().adjustments_of(operation).empty()) {
        return inputs;
    }
    const FixedValues fixed = caller_.suite().fixed_values(operation);
    const std::optional<Place>& tested = test_case.tested;
    return own_.accepted().adjusted(operation, inputs, id_of(test_case), [&](const Place& place) {
        return fixed.holds(inputs, place) ||
               (tested && (is_within(place, *tested) || is_within(*tested, place)));
    });
}

Result CaseRunner::run_guarded(const Case& test_case) {
    Result result = blank_result(test_case);
    try {
        if (test_case.story) {
            StoryPlayer(caller_, own_, test_case, result).play();
        } else {
            run_single(test_case, result);
        }
    } catch (const HeldBack& held) {
        add_judgement({{}, held.what()}, result);
        dead_ends_.note(test_case, held.status, result);
    }
    put_back(result);
    return result;
}

void CaseRunner::put_back(Result& result) {
    if (std::vector<Violation> losses = own_.put_back(); !losses.empty()) {
        add_judgement({{std::move(losses)}}, result);
    }
}

std::string CaseRunner::obstacle_to(const Case& test_case) const {
    if (std::string obstacle = session_.obstacle_to(*test_case.operation);
        !obstacle.empty() || !test_case.request) {
        return obstacle.empty() ? describe_obstacle(test_case) : obstacle;
    }
    const CredentialUse& use = test_case.credentials;
    const Keyring& keyring = session_.keyring();
    if (use.tested != nullptr && test_case.expectation.aim == Aim::success &&
        keyring.gives(*use.tested)) {
        return "the value of " + use.tested->name + " is given";
    }
    const std::vector<std::string> lacking =
        keyring.lacking(use.only.value_or(SecurityRequirement()));
    return lacking.empty() ? "" : "no credential is given for " + join(lacking, " and ");
}

// A change takes an id from the config only if that is given for this very operation. A removal
// would rather not even then, since the next run needs that record too.
Prepared CaseRunner::prepare(const Case& test_case, const Inputs& inputs,
                             const std::vector<Place>& written) {
    const Operation& operation = *test_case.operation;
    const FixedValues fixed = caller_.suite().fixed_values(operation);
    const std::vector<Mention> changed = reach_of(resources_, operation) == Reach::changes
                                             ? targets_in(resources_, operation, inputs)
                                             : std::vector<Mention>();
    const bool has_free_hand = may_change_anything(session_.settings(), operation);
    const auto keeps_fixed_value = [&](const Place& place) {
        if (std::ranges::count(changed, place, &Mention::place) == 0) {
            return fixed.holds(inputs, place);
        }
        return !is_removal(operation) &&
               (has_free_hand ? fixed.holds(inputs, place) : fixed.pins(inputs, place));
    };
    return own_.prepare({operation, inputs}, [&](const Place& place) {
        return place == test_case.tested || std::ranges::count(written, place) > 0 ||
               keeps_fixed_value(place);
    });
}

void CaseRunner::run_single(const Case& test_case, Result& result) {
    const Operation& operation = *test_case.operation;
    Prepared request = prepare(test_case, adjusted(test_case, test_case.inputs), test_case.written);
    const bool is_altered = request.inputs.parameters != test_case.inputs.parameters ||
                            request.inputs.body != test_case.inputs.body;
    if (is_altered &&
        !is_as_meant(test_case, build_request(operation, request.inputs, test_case.damage)) &&
        is_as_meant(test_case, *test_case.request)) {
        request = {operation, test_case.inputs};
    }
    Answer answer = own_.send(test_case, std::move(request));

    // Whether an example's id exists may depend on which cases have run.
    if (answer.status() == 404 && test_case.expectation.aim == Aim::success &&
        !test_case.written.empty()) {
        if (Prepared own = prepare(test_case, test_case.inputs, {}); own.subject != nullptr) {
            answer = own_.send(test_case, std::move(own));
        }
    }
    std::string held_control;
    const AskControl control = [&]() -> ControlOutcome {
        try {
            return ask_control(test_case);
        } catch (const HeldBack& held) {
            held_control = held.what();
            return {};
        }
    };
    record_answer(caller_, test_case, answer, control, result);
    if (result.status == Status::skipped && result.expects_refusal && !held_control.empty()) {
        result.note = held_control;
    }
    dead_ends_.note(test_case, answer.status(), result);
}

bool CaseRunner::succeeds(const Case& test_case, const SharedInputs& control) {
    // Any valid request shows that an invalid one was refused for its flaw, so one will do for all.
    const bool may_be_known = test_case.expectation.aim != Aim::success;
    const Case untested{.operation = test_case.operation,
                        .name = test_case.name,
                        .is_sent_as_is = test_case.is_sent_as_is,
                        .inputs_digest = digest_of(*control)};
    if (may_be_known && twins_.find(untested) != nullptr) {
        return true;
    }
    const Inputs inputs = adjusted(may_be_known ? untested : test_case, *control);
    const std::pair key(control.get(), inputs.body != control->body);
    if (const std::scoped_lock lock(mutex_); may_be_known && known_controls_.contains(key)) {
        return known_controls_.at(key);
    }
    Case plain{test_case.operation, test_case.name};
    plain.tested = may_be_known ? std::nullopt : test_case.tested;
    Prepared request = prepare(plain, caller_.suite().personalised(test_case, inputs), {});
    const Answer answer = own_.assist(plain, std::move(request));
    const bool has_succeeded = answer.made != nullptr || (answer.status() / 100 == 3);
    // A valid case's control may have failed only since earlier cases have changed its resources.
    if (const std::scoped_lock lock(mutex_); has_succeeded || may_be_known) {
        known_controls_[key] = has_succeeded;
    }
    return has_succeeded;
}

// If either of two optional inputs will do, the rule is "one of them", which no schema can put on
// parameters.
ControlOutcome CaseRunner::ask_control(const Case& test_case) {
    std::vector<std::string> helpful;
    for (size_t index = 0;
         index < std::min(test_case.controls.size(), max_controls) && helpful.size() < 2; ++index) {
        if (succeeds(test_case, test_case.controls[index].inputs)) {
            helpful.push_back(test_case.controls[index].addition);
        }
    }
    return {!helpful.empty(), helpful.size() == 1 ? helpful[0] : ""};
}

}  // namespace specgate::inline runner
