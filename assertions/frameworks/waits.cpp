#include "assertions/frameworks/waits.h"

#include <optional>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/constraints.h"
#include "assertions/frameworks/durations.h"
#include "assertions/frameworks/errors.h"
#include "assertions/frameworks/expectations.h"
#include "assertions/model/folding.h"
#include "assertions/model/normal_form.h"
#include "assertions/model/rounds.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr std::string_view pauses =
    "sleep usleep sleepfor delay delayfor waitfortimeout sleepuninterruptibly";
constexpr std::string_view deadlines =
    "atmost withtimeout withtimeoutornull withdeadline timeout settimeout after newtimer "
    "waitfor wait await waitone waitasync recvtimeout cancelafter cancellationtokensource "
    "completewithinasync test";
constexpr std::string_view options =
    "timeout timeoutms timeoutseconds timeoutmillis deadline wait maxwait";

// Calls whose arguments are the data of a request.
constexpr std::string_view payloads = "send query json stringify params dict";

double seconds_in(const Term& number, double unit) {
    return rounded(number_of(number).value_or(0) * (is_duration(number) ? 1 : unit));
}

// `is_ci ? 20 : 5` and `from_environment || 20` may allow 20.
Term longest_of(const Term& time) {
    const bool is_choice = is_operation(time, op::choice) || is_operation(time, "or");
    if (!is_choice && !is_operation(time, "+") && !is_operation(time, "*")) {
        return time;
    }
    if (time->operands.size() < 2) {
        return time;
    }
    const Term first = longest_of(time->operands[time->operands.size() - 2]);
    const Term second = longest_of(time->operands.back());
    if (is_choice) {
        return number_of(first) > number_of(second) ? first : second;
    }
    return time->text == "*" ? multiply(first, second) : fold("+", {first, second});
}

// A pause that grows with its loop's counter, such as `0.5 * attempt`, is judged by one round.
Term in_second_round(const Term& time) {
    return has_form(time, Form::operation) ? substitute(time, loop_counter(), make_number(1))
                                           : time;
}

// The first amount of time among the arguments: `5`, `5.seconds` or `5, SECONDS`.
std::optional<double> time_in(const Terms& arguments, double unit) {
    for (size_t index = 0; index < arguments.size(); ++index) {
        const Term value = longest_of(in_second_round(value_passed_as(arguments[index])));
        if (!number_of(value)) {
            continue;
        }
        const Term next =
            index + 1 < arguments.size() ? value_passed_as(arguments[index + 1]) : nullptr;
        const bool is_counted = is_duration(value) != is_duration(next) && number_of(next);
        return is_counted ? *number_of(value) * *number_of(next) : seconds_in(value, unit);
    }
    return std::nullopt;
}

double unit_of_pause(const Call& call, double unit) {
    if (is_duration(call.receiver())) {
        return call.receiver()->number;
    }
    return call.verb == "usleep" ? 1e-6 : unit;
}

// What the statement has asserted so far now fails the test only if the callback lets it.
void hand_errors_to(const Term& callback, Host& host) {
    if (!host.passes_on_error(callback)) {
        host.bypass_statement(Bypass::swallow, anything_raises(nullptr));
    }
}

void run_rejection_handler(const Term& handler, const Term& promise, Host& host) {
    hand_errors_to(handler, host);
    const Recorder::Block rejected(host.recorder());
    host.recorder().guard(raises(promise, nullptr));
    host.invoke(handler, {thrown_by(promise)});
}

}  // namespace

void record_waits(const Call& call, double unit, Recorder& recorder) {
    const Term option =
        is_listed(call.verb, payloads) ? nullptr : longest_of(option_of(call, options));
    if (number_of(option)) {
        recorder.wait({Wait::option, seconds_in(option, unit)});
    }
    const bool is_pause =
        is_listed(call.verb, pauses) || (call.verb == "settimeout" && !call.receiver());
    const std::optional<double> seconds =
        time_in(call.positional, is_pause ? unit_of_pause(call, unit) : unit);
    if (!seconds) {
        return;
    }
    const bool has_unit = call.positional.size() == 2 && is_duration(call.positional[1]);
    if (is_pause) {
        recorder.wait({Wait::pause, *seconds, 0});
    } else if (call.verb == "test" && is_request(call.argument(0))) {
        // Fiber's `app.Test(request, timeout)` allows a second unless it is told otherwise.
        recorder.wait({Wait::deadline, *seconds, 1});
    } else if (call.verb != "test" &&
               (is_listed(call.verb, deadlines) || call.verb.starts_with("asserttimeout"))) {
        recorder.wait({Wait::deadline, *seconds});
    } else if (call.verb.ends_with("timeout") ||
               (has_unit && is_listed(call.verb, "get poll tryacquire join"))) {
        recorder.wait({Wait::option, *seconds});
    }
}

void record_test_limit(const Call& mark, double unit, Recorder& recorder, double usual) {
    if (const std::optional<double> seconds = time_in(mark.arguments(), unit)) {
        const std::optional<double> limit = *seconds <= 0 ? std::nullopt : seconds;
        recorder.wait({Wait::test_limit, limit.value_or(no_limit), usual});
    }
}

void call_back(const Term& callback, const Term& request, Host& host) {
    hand_errors_to(callback, host);
    host.invoke(callback, {fold("error", {request}), request});
    host.is_pending = false;
}

Term read_promise_step(const Call& call, Host& host) {
    Term promise = call.receiver();
    if (!promise || is_expectation(promise) || call.positional.empty()) {
        return nullptr;
    }
    if (call.verb == "end" && is_request(promise)) {
        call_back(call.positional[0], promise, host);
        return promise;
    }
    if (!is_listed(call.verb, "then catch finally")) {
        return nullptr;
    }
    const Term handler = call.argument(call.verb == "catch" ? 0 : 1);
    if (is_function(handler)) {
        run_rejection_handler(handler, promise, host);
    }
    const bool continues = call.verb != "catch" && is_function(call.positional[0]);
    const Term result = continues ? host.invoke(call.positional[0], {promise}) : promise;
    host.is_pending = true;
    return call.verb == "then" && !result->literal ? result : promise;
}

Term read_polling(const Call& call, Host& host) {
    // Testify's condition may be a method, as in `Eventually(t, server.Ready, limit, tick)`.
    const bool names_its_check =
        call.verb == "eventually" && call.receiver() && call.positional.size() >= 4;
    const Term check =
        names_its_check && !first_function_in(call) ? call.argument(1) : first_function_in(call);
    const bool counts =
        is_listed(call.verb, "retry pretry withretry withretries retrying retryuntil");
    const bool wants_truth =
        is_listed(call.verb, "until waituntil spinuntil eventuallyf waitforcondition") ||
        (call.verb == "eventually" && call.receiver());
    if (!check ||
        (!counts && !wants_truth &&
         !is_listed(call.verb,
                    "eventually eventuallywitht untilasserted waitfor waitforexpect poll"))) {
        return nullptr;
    }
    Recorder& recorder = host.recorder();
    const Term limit = find_term(call.positional, is_number);
    const Term attempts =
        counts && !limit ? option_of(call, "retries times tries attempts") : limit;
    if (limit && !counts) {
        recorder.wait({Wait::deadline, seconds_in(limit, host.language().wait_unit)});
    }
    record_waits(call, host.language().wait_unit, recorder);

    const Recorder::Block polling(recorder);
    const size_t first_call = recorder.calls().size();
    const size_t first_assertion = recorder.assertion_count();
    recorder.bypass(Bypass::retry, retry_condition(counts ? attempts : nullptr));
    Term result = host.invoke(check, {make_name("t")});
    if (wants_truth) {
        const bool has_matcher = call.verb == "until" && call.argument(1);
        recorder.assert_that(has_matcher ? equals(result, call.argument(1), host.language())
                                         : result);
    }
    recorder.mark_retried(first_call, counts ? attempts : nullptr);
    recorder.mark_awaited(claim_of(result), counts ? attempts : nullptr);
    for (const Assertion& assertion : recorder.assertions_since(first_assertion)) {
        recorder.mark_awaited(assertion.claim, counts ? attempts : nullptr);
    }
    host.is_pending = host.language().polls_asynchronously;
    return result;
}

Term read_page_function(const Call& call, Host& host) {
    if (!call.receiver() || !is_function(call.argument(0)) ||
        !is_listed(call.verb, "evaluate waitforfunction")) {
        return nullptr;
    }
    Recorder& recorder = host.recorder();
    record_waits(call, host.language().wait_unit, recorder);
    const Terms arguments(call.positional.begin() + 1, call.positional.end());
    const Term result = host.invoke(call.positional[0], arguments);
    if (call.verb == "waitforfunction") {
        recorder.mark_awaited(claim_of(result), nullptr);
    }
    return recorder.call(Call{call.callee, {result}}.as_term());
}

}  // namespace specgate::inline assertions::reading
