#include "runner/cases/case_runner.h"

#include <algorithm>

#include <fmt/core.h>

#include "contracts/names.h"
#include "runner/cases/curl_line.h"
#include "runner/cases/delete_guard.h"
#include "runner/cases/stories.h"
#include "support/digest.h"
#include "support/text.h"

namespace specgate {
namespace {

constexpr size_t max_controls = 20;

Result blank_result(const Case& test_case) {
    const bool is_after_removal = test_case.story && test_case.story->plot == Plot::remove &&
                                  test_case.story->second == test_case.operation;
    return {.id = id_of(test_case),
            .operation = name_of(*test_case.operation),
            .case_name = test_case.name,
            .expects_refusal = test_case.expectation.aim != Aim::success || is_after_removal,
            .request_digest =
                test_case.request ? Digest().add(curl_line(*test_case.request)).text() : ""};
}

bool names_other_things(const Prepared& request) {
    return std::ranges::any_of(places_of_scalars(request.inputs), [](const Place& place) {
        return !is_in_path(place) && names_an_id(name_of(place));
    });
}

}  // namespace

void add_judgement(Judgement judgement, Result& result) {
    std::ranges::move(judgement.violations, std::back_inserter(result.violations));
    if (!result.violations.empty()) {
        result.status = Status::failed;
    } else if (!judgement.doubt.empty()) {
        result.status = Status::skipped;
        result.note = std::move(judgement.doubt);
    }
}

void record_answer(const Case& test_case, const Answer& answer, const AskControl& ask_control,
                   const RunSettings& settings, Result& result) {
    const Operation& operation = *test_case.operation;
    const HttpResponse& response = answer.exchange.response;
    result.curl = answer.request.script(answer.line);
    result.response_status = answer.status();
    result.status = Status::passed;
    if (answer.exchange.mishap != Mishap::none) {
        add_judgement({{{violation_for(answer.exchange, operation)}}}, result);
        return;
    }
    Judgement judgement = judge(operation, test_case.expectation, response, ask_control);
    result.note = judgement.unchecked;
    add_judgement(std::move(judgement), result);
    if (result.status == Status::skipped && response.status >= 400) {
        result.excerpt = excerpt_of(response);
    }
    const Api* earlier = has_failed(result) ? nullptr : settings.earlier_api;
    if (const Operation* before = earlier ? find_operation(*earlier, result.operation) : nullptr) {
        result.excused = judge(*before, test_case.expectation, response, [] {
                             return ControlOutcome();
                         }).violations;
    }
}

Result CaseRunner::run(const Case& test_case) {
    Result result = blank_result(test_case);
    result.note = obstacle_to(test_case);
    if (result.note.empty()) {
        test_case.story ? play_story(caller_, own_, test_case, result)
                        : run_single(test_case, result);
    }
    // Whatever was in the way, a rate limit is not the same as a verdict on the case.
    if (result.status == Status::skipped &&
        session_.throttle().has_given_up_on(*test_case.operation)) {
        result.response_status = 429;
    }
    return result;
}

std::string CaseRunner::obstacle_to(const Case& test_case) const {
    if (std::string obstacle = session_.obstacle_to(*test_case.operation);
        !obstacle.empty() || !test_case.request) {
        return obstacle.empty() ? test_case.obstacle : obstacle;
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

// A DELETE does not take the id that the config has fixed, since the next run needs that too.
Prepared CaseRunner::prepare(const Case& test_case, const Inputs& inputs,
                             const std::vector<Place>& written) {
    const Operation& operation = *test_case.operation;
    const FixedValues fixed = caller_.suite().fixed_values(operation);
    const std::optional<Place> doomed =
        operation.method == "DELETE" ? resources_.id_place_of(operation) : std::nullopt;
    return own_.prepare({operation, inputs}, [&](const Place& place) {
        return place == test_case.tested || std::ranges::count(written, place) > 0 ||
               (place != doomed && fixed.holds(inputs, place));
    });
}

void CaseRunner::run_single(const Case& test_case, Result& result) {
    const Operation& operation = *test_case.operation;
    Prepared request = prepare(test_case, test_case.inputs, test_case.written);
    if (is_as_meant(test_case, *test_case.request) &&
        !is_as_meant(test_case, build_request(operation, request.inputs, test_case.damage))) {
        request = {operation, test_case.inputs};
    }
    if (result.note = guard_delete(caller_, test_case, request); !result.note.empty()) {
        return;
    }
    Answer answer = caller_.call(test_case, std::move(request));

    // Whether an example's id exists may depend on which cases have run.
    if (answer.status() == 404 && test_case.expectation.aim == Aim::success &&
        !test_case.written.empty()) {
        if (Prepared own = prepare(test_case, test_case.inputs, {}); own.subject != nullptr) {
            answer = caller_.call(test_case, std::move(own));
        }
    }
    own_.adopt(answer);
    record_answer(
        test_case, answer, [&] { return ask_control(test_case); }, session_.settings(), result);
    explain_refusal(test_case, answer, result);
}

bool CaseRunner::succeeds(const Case& test_case, const SharedInputs& control) {
    // Any valid request shows that an invalid one was refused for its flaw, so one will do for all.
    const bool may_be_known = test_case.expectation.aim != Aim::success;
    if (const std::scoped_lock lock(mutex_);
        may_be_known && known_controls_.contains(control.get())) {
        return known_controls_.at(control.get());
    }
    Case plain{test_case.operation, test_case.name};
    plain.tested = may_be_known ? std::nullopt : test_case.tested;
    Prepared request = prepare(plain, caller_.suite().personalised(test_case, *control), {});
    if (!guard_delete(caller_, plain, request).empty()) {
        return false;
    }
    const Answer answer = caller_.call(plain, std::move(request));
    caller_.keep_strays(answer);
    const bool has_succeeded = own_.adopt(answer) != nullptr || (answer.status() / 100 == 3);
    const std::scoped_lock lock(mutex_);
    return known_controls_[control.get()] = has_succeeded;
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

void CaseRunner::explain_refusal(const Case& test_case, const Answer& answer, Result& result) {
    const Operation& operation = *test_case.operation;
    const Prepared& request = answer.request;
    const Aim aim = test_case.expectation.aim;
    const Keyring& keyring = session_.keyring();
    if (answer.status() == 401 && aim != Aim::denial && !test_case.credentials.only &&
        !keyring.opens(operation)) {
        std::erase_if(result.violations, [](const Violation& violation) {
            return violation.id.starts_with("refused ") ||
                   violation.id.starts_with("undocumented-status ");
        });
        result.status = result.violations.empty() ? Status::skipped : Status::failed;
        result.note = "answered 401, and none of the operation's credentials is given";
    }
    if (result.status != Status::skipped || aim == Aim::denial) {
        return;
    }
    if (answer.status() == 404 && aim == Aim::success && request.subject &&
        request.subject->is_own) {
        judge_missing_resource(answer, result);
    } else if (!request.lack.empty()) {
        // That is no word on this operation, so it does not count as its refusal.
        result.note = "it has no resource of its own, since " + request.lack;
        result.response_status = 0;
    } else if (needs_guard(request, session_.settings()) && aim == Aim::success) {
        result.note = "it has no resource of its own to delete; --delete-any lets it take another";
    }
}

// The resource was made a moment ago. If it is not there, the creator's own case says so.
void CaseRunner::judge_missing_resource(const Answer& answer, Result& result) {
    const Operation& operation = *answer.request.operation;
    const Operation& creator = *answer.request.subject->call.operation;
    const ResourceKind& resource = *resources_.product_of(creator);
    const std::optional<Extract> id = find_id(resource, answer.request.subject->call);
    const std::optional<Prepared> read =
        resource.reader && id
            ? own_.address(*resource.reader, *answer.request.subject, resource, *id)
            : std::nullopt;
    if (!read) {
        return;
    }
    if (!is_success(caller_.call({resource.reader, "a look at a new resource"}, *read).status())) {
        result.note = "what " + name_of(creator) + " has just made cannot be read";
        result.response_status = 0;
    } else if (resources_.subject_of(operation) == &resource && !is_safe_method(operation.method) &&
               !names_other_things(answer.request)) {
        add_judgement({{{{violation_id("refused", 404),
                          "404 for a resource that " + name_of(*resource.reader) + " shows",
                          operation.position}}}},
                      result);
    }
}

}  // namespace specgate
