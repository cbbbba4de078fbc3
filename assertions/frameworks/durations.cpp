#include "assertions/frameworks/durations.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/model/clock.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr size_t unit_mark = 1;  // As a number's serial.

const std::map<double, std::string_view> units = {
    {1e-9, "nanosecond nanoseconds nanos ns"},
    {1e-6, "microsecond microseconds micros us"},
    {1e-3, "millisecond milliseconds millis milli ms"},
    {1, "second seconds secs s"},
    {60, "minute minutes min"},
    {3600, "hour hours"},
};

// The owner and the name of each clock, by the seconds in one of its ticks.
const std::map<double, std::string_view> clocks = {
    {1e-9, "system.nanotime hrtime.bigint"},
    {1e-3, "date.now performance.now system.currenttimemillis"},
    {1,
     "time.now time.current instant.now systemtime.now steadyclock.now systemclock.now "
     "highresolutionclock.now clock.now datetime.now datetime.utcnow process.clockgettime "
     "stopwatch.startnew stopwatch.createstarted .stopwatch monotonic.marknow"},
};

struct UnitName {
    double seconds = 1;
    bool constructs = false;  // `ofMillis`
    bool converts = false;    // `toMillis`
};

std::optional<UnitName> unit_in(std::string_view name) {
    UnitName unit;
    int count = 0;
    for (const std::string& word : split_words(name)) {
        const auto found = std::ranges::find_if(
            units, [&](const auto& row) { return is_listed(word, row.second); });
        if (found != units.end()) {
            unit.seconds = found->first;
            ++count;
        } else if (is_listed(word, "of from")) {
            unit.constructs = true;
        } else if (is_listed(word, "to as total in whole elapsed")) {
            unit.converts = true;
        } else if (!is_listed(word, "f32 f64")) {
            return std::nullopt;
        }
    }
    return count == 1 ? std::optional(unit) : std::nullopt;
}

Term amount_of(const Term& count, double unit) {
    Term seconds = fold("*", {count, make_number(unit)});
    return has_form(seconds, Form::number)
               ? make_term({.form = Form::number, .number = seconds->number, .serial = unit_mark})
               : seconds;
}

Term in_unit(const Term& seconds, double unit) {
    return unit == 1 ? seconds : fold("*", {seconds, make_number(rounded(1 / unit))});
}

bool is_reading(const Term& term) {
    return term && is_operation(linear_form_of(term).base, op::clock);
}

Term since(const Term& start, const Recorder& recorder) {
    return subtract_readings(clock_reading(recorder.calls()), start, recorder.calls());
}

Term read_unit_call(const Call& call, const UnitName& unit) {
    const Term receiver = call.receiver();
    if (call.positional.size() == 1 && call.name().size() > 3) {
        return unit.converts && is_duration(receiver)
                   ? in_unit(fold("*", {call.positional[0], receiver}), unit.seconds)
                   : amount_of(call.positional[0], unit.seconds);
    }
    if (!receiver || !call.positional.empty()) {
        return nullptr;
    }
    const bool is_exported = std::isupper(static_cast<unsigned char>(call.name()[0])) != 0;
    if (has_form(receiver, Form::number) && !unit.converts && !is_exported) {
        return amount_of(receiver, unit.seconds);
    }
    const bool is_clear =
        call.name().size() > 4 && (unit.converts || call.name().ends_with("econds"));
    return is_clear ? in_unit(receiver, unit.seconds) : nullptr;
}

Term read_arithmetic(const Call& call, const Recorder& recorder) {
    const std::string verb = verb_of(call);
    const Term left = call.receiver();
    Term right = call.argument(0);
    if (verb == "since" && is_reading(right)) {
        return since(right, recorder);
    }
    if (verb == "between" && is_reading(right) && call.argument(1)) {
        return subtract_readings(call.argument(1), right, recorder.calls());
    }
    if (const auto unit =
            verb == "durationcast" ? unit_in(call_in(call.keyword("type")).name()) : std::nullopt;
        unit && right) {
        return in_unit(right, unit->seconds);
    }
    if (!is_reading(left) || !right) {
        return nullptr;
    }
    if (is_listed(verb, "sub minus durationsince")) {
        return subtract_readings(left, right, recorder.calls());
    }
    if (is_listed(verb, "add plus")) {
        return fold("+", {left, right});
    }
    if (is_listed(verb, "after isafter before isbefore")) {
        return fold(verb.ends_with("after") ? ">" : "<", {left, right});
    }
    return nullptr;
}

}  // namespace

bool is_duration(const Term& term) {
    return has_form(term, Form::number) && term->serial == unit_mark;
}

Term multiply(const Term& left, const Term& right) {
    const bool are_numbers = has_form(left, Form::number) && has_form(right, Form::number);
    return are_numbers && (is_duration(left) || is_duration(right)) ? amount_of(left, right->number)
                                                                    : fold("*", {left, right});
}

Term time_member(const Term& object, std::string_view name, const Recorder& recorder) {
    const std::string plain = plain_name(name);
    if (is_named(object, "datetime") && is_listed(plain, "now utcnow")) {
        return clock_reading(recorder.calls());
    }
    if (is_reading(object) && is_listed(plain, "elapsed elapsednow")) {
        return since(object, recorder);
    }
    const std::optional<UnitName> unit = unit_in(name);
    if (!unit || unit->constructs) {
        return nullptr;
    }
    if (!object) {
        return name.ends_with("SECONDS") || name == "MINUTES"
                   ? amount_of(make_number(1), unit->seconds)
                   : nullptr;
    }
    if (is_named(object, "time timeunit chronounit")) {
        return amount_of(make_number(1), unit->seconds);
    }
    if (unit->converts && !plain.ends_with("ms")) {
        return in_unit(is_reading(object) ? since(object, recorder) : object, unit->seconds);
    }
    return has_form(object, Form::number) ? amount_of(object, unit->seconds) : nullptr;
}

Term read_time(const Call& call, Host& host) {
    const Recorder& recorder = host.recorder();
    const std::string verb = verb_of(call);
    const std::string full_name = owner_of(call).append(".").append(verb);
    for (const auto& [tick, names] : clocks) {
        if (is_listed(full_name, names)) {
            return in_unit(clock_reading(recorder.calls()), tick);
        }
    }
    if (is_listed(verb, "measuretimemillis measuretime measurenanotime realtime") &&
        first_function_in(call)) {
        const Term start = clock_reading(recorder.calls());
        host.invoke(first_function_in(call), {});
        return in_unit(since(start, recorder), verb.ends_with("millis") ? 1e-3 : 1);
    }
    if (is_reading(call.receiver()) && is_listed(verb, "elapsed elapsednow")) {
        return since(call.receiver(), recorder);
    }
    if (verb == "count" && call.receiver() &&
        is_operation(linear_form_of(call.receiver()).base, op::duration)) {
        return call.receiver();
    }
    const std::optional<UnitName> unit = unit_in(call.name());
    return unit ? read_unit_call(call, *unit) : read_arithmetic(call, recorder);
}

}  // namespace specgate::inline assertions::reading
