#include "assertions/frameworks/waits.h"

#include <optional>
#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/durations.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr std::string_view pauses =
    "sleep usleep sleepfor delay delayfor waitfortimeout sleepuninterruptibly";
constexpr std::string_view deadlines =
    "atmost withtimeout withtimeoutornull withdeadline timeout settimeout after newtimer "
    "waitfor "
    "wait await waitone waitasync recvtimeout cancelafter cancellationtokensource "
    "completewithinasync test";
constexpr std::string_view options =
    "timeout timeoutms timeoutseconds timeoutmillis deadline wait maxwait";

// Calls whose arguments are the data of a request.
constexpr std::string_view payloads = "send query json stringify params dict";

// The first amount of time among the arguments: `5`, `5.seconds` or `5, SECONDS`.
std::optional<double> time_in(const Terms& arguments, double unit) {
    for (size_t index = 0; index < arguments.size(); ++index) {
        const Term& value = value_passed_as(arguments[index]);
        if (!number_of(value)) {
            continue;
        }
        const Term next =
            index + 1 < arguments.size() ? value_passed_as(arguments[index + 1]) : nullptr;
        if (is_duration(value) != is_duration(next) && number_of(next)) {
            return *number_of(value) * *number_of(next);
        }
        return seconds_in(value, unit);
    }
    return std::nullopt;
}

double unit_of_pause(const Call& call, double unit) {
    if (is_duration(call.receiver())) {
        return call.receiver()->number;
    }
    return verb_of(call) == "usleep" ? 1e-6 : unit;
}

}  // namespace

double seconds_in(const Term& number, double unit) {
    return rounded(number_of(number).value_or(0) * (is_duration(number) ? 1 : unit));
}

void record_waits(const Call& call, double unit, Recorder& recorder) {
    const std::string verb = verb_of(call);
    const Term option = is_listed(verb, payloads) ? nullptr : option_of(call, options);
    if (number_of(option)) {
        recorder.wait({Wait::option, seconds_in(option, unit)});
    }
    const bool is_pause = is_listed(verb, pauses) || (verb == "settimeout" && !call.receiver());
    const std::optional<double> seconds =
        time_in(call.positional, is_pause ? unit_of_pause(call, unit) : unit);
    if (!seconds) {
        return;
    }
    const bool has_unit = call.positional.size() == 2 && is_duration(call.positional[1]);
    if (is_pause) {
        recorder.wait({Wait::pause, *seconds, 0});
    } else if (verb == "test" && is_request(call.argument(0))) {
        // Fiber's `app.Test(request, timeout)` allows a second unless it is told otherwise.
        recorder.wait({Wait::deadline, *seconds, 1});
    } else if (verb != "test" &&
               (is_listed(verb, deadlines) || verb.starts_with("asserttimeout"))) {
        recorder.wait({Wait::deadline, *seconds});
    } else if (verb.ends_with("timeout") ||
               (has_unit && is_listed(verb, "get poll tryacquire join"))) {
        recorder.wait({Wait::option, *seconds});
    }
}

void record_test_limit(const Call& mark, double unit, Recorder& recorder, double usual) {
    const std::optional<double> seconds = time_in(mark.arguments(), unit);
    if (!seconds) {
        return;
    }
    Wait limit{Wait::test_limit, *seconds, usual};
    if (limit.seconds <= 0) {
        limit.seconds = no_limit;
    }
    recorder.wait(limit);
}

}  // namespace specgate::inline assertions::reading
