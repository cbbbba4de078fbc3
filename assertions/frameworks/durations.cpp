#include "assertions/frameworks/durations.h"

#include <map>
#include <optional>
#include <string>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/time_units.h"
#include "assertions/model/clock.h"
#include "assertions/model/folding.h"
#include "assertions/model/words.h"
#include "support/text.h"
#include "support/words.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr size_t unit_mark = 1;  // As a number's serial.

// The owner and the name of each clock, by the seconds in one of its ticks.
const std::map<double, std::string_view> clocks = {
    {1e-9, "system.nanotime hrtime.bigint time.timens time.monotonicns time.perfcounterns"},
    {1e-3, "date.now performance.now system.currenttimemillis"},
    {1,
     "time.now time.current instant.now systemtime.now steadyclock.now systemclock.now "
     "highresolutionclock.now clock.now datetime.now datetime.utcnow process.clockgettime "
     "stopwatch.startnew stopwatch.createstarted .stopwatch monotonic.marknow "
     "time.time time.monotonic time.perfcounter time.processtime timeit.defaulttimer"},
};

struct UnitName {
    double seconds = 1;
    bool constructs = false;  // `ofMillis`
    bool converts = false;    // `toMillis`
    double direction = 0;     // 1 for `plusMillis`, and -1 for `minusMillis`.

    // Days, months and years are also the words of calendars and of many a program's own data.
    bool is_ambiguous() const { return seconds >= seconds_in_a_day; }
};

std::optional<UnitName> unit_in(std::string_view name) {
    UnitName unit;
    int count = 0;
    for (const std::string& word : split_words(name)) {
        if (const std::optional<double> seconds = unit_named(word)) {
            unit.seconds = *seconds;
            ++count;
        } else if (is_listed(word, "of from")) {
            unit.constructs = true;
        } else if (is_listed(word, "to as total in whole elapsed num")) {
            unit.converts = true;
        } else if (is_listed(word, "plus add minus")) {
            unit.direction = word == "minus" ? -1 : 1;
        } else if (!is_listed(word, "f32 f64")) {
            return std::nullopt;
        }
    }
    return count == 1 ? std::optional(unit) : std::nullopt;
}

Term in_unit(const Term& seconds, double unit) {
    return unit == 1 ? seconds : fold("*", {seconds, make_number(rounded(1 / unit))});
}

bool is_reading(const Term& term) {
    return is_operation(linear_form_of(term).base, op::clock);
}

Term since(const Term& start, const Recorder& recorder) {
    return subtract_readings(clock_reading(recorder.calls()), start, recorder.calls());
}

// Whether a term is known to be a moment or an amount of time.
bool is_time(const Term& term) {
    return is_duration(term) || is_reading(term) ||
           is_operation(linear_form_of(term).base, op::duration);
}

// `ofMillis(5)`, `chrono::hours(1)`, `SECONDS.toMillis(5)`, `start.plusHours(1)`.
Term read_unit_with_count(const Call& call, const UnitName& unit) {
    const Term receiver = call.receiver();
    const Term& count = call.positional[0];
    if (unit.direction != 0) {
        const Term step = amount_of(count, unit.direction * unit.seconds);
        return is_time(receiver) ? fold("+", {receiver, step}) : nullptr;
    }
    if (unit.converts && is_duration(receiver)) {
        return in_unit(fold("*", {count, receiver}), unit.seconds);
    }
    const bool is_of_time_library =
        receiver ? is_listed(owner_of(call), "chrono duration timedelta absl carboninterval")
                 : !unit.converts;
    const bool is_clear = !unit.is_ambiguous() || unit.constructs ||
                          (is_of_time_library && call.name().ends_with('s'));
    return is_clear ? amount_of(count, unit.seconds) : nullptr;
}

// `5.Seconds()`, `elapsed.toMillis()`.
Term read_unit_of_receiver(const Call& call, const UnitName& unit) {
    const Term receiver = call.receiver();
    if (is_number(receiver) && !unit.converts && !is_duration(receiver)) {
        return amount_of(receiver, unit.seconds);
    }
    const bool is_clear = unit.converts || call.name().ends_with("econds");
    const bool converts =
        is_time(receiver) ? is_clear || !is_reading(receiver) : is_clear && !unit.is_ambiguous();
    return converts && call.name().size() > 4 ? in_unit(receiver, unit.seconds) : nullptr;
}

// date-fns has `hoursToMilliseconds(1)` and its like.
Term read_conversion(const Call& call) {
    const std::vector<std::string> words = split_words(call.name());
    if (words.size() != 3 || words[1] != "to" || call.positional.size() != 1) {
        return nullptr;
    }
    const std::optional<double> from = unit_named(words[0]);
    const std::optional<double> to = unit_named(words[2]);
    const bool is_known = from && to && is_number(call.positional[0]);
    return is_known ? make_number(rounded(call.positional[0]->number * *from / *to)) : nullptr;
}

// Go's package `time`, and the enumerations of units, also with their package before them.
bool holds_units(const Term& owner) {
    return is_named(owner, "time") ||
           is_listed(plain_name(owner->text), "timeunit chronounit durationunit datetimeunit");
}

// `SECONDS` and `DAYS`, as Java imports them.
bool is_unit_constant(std::string_view name, const UnitName& unit) {
    return name.size() > 3 && name.ends_with('S') && name == uppercase(name) && !unit.converts &&
           unit.seconds <= seconds_in_a_day;
}

Term read_arithmetic(const Call& call, const Recorder& recorder) {
    const Term left = call.receiver();
    Term right = call.argument(0);
    if (call.verb == "since" && is_reading(right)) {
        return since(right, recorder);
    }
    if (call.verb == "between" && is_reading(right) && call.argument(1)) {
        return subtract_readings(call.argument(1), right, recorder.calls());
    }
    if (const auto unit = call.verb == "durationcast"
                              ? unit_in(call_in(call.keyword("type")).name())
                              : std::nullopt;
        unit && right) {
        return in_unit(right, unit->seconds);
    }
    if (!is_reading(left) || !right) {
        return read_conversion(call);
    }
    if (is_listed(call.verb, "sub minus durationsince")) {
        return subtract_readings(left, right, recorder.calls());
    }
    if (is_listed(call.verb, "add plus")) {
        return fold("+", {left, right});
    }
    const bool compares = is_listed(call.verb, "after isafter before isbefore");
    return compares ? fold(call.verb.ends_with("after") ? ">" : "<", {left, right})
                    : read_conversion(call);
}

}  // namespace

bool is_duration(const Term& term) {
    return is_number(term) && term->serial == unit_mark;
}

Term amount_of(const Term& count, double unit) {
    Term seconds = unit == 1 ? count : fold("*", {count, make_number(unit)});
    const TermNode marked{.form = Form::number, .number = seconds->number, .serial = unit_mark};
    return is_number(seconds) ? make_term(marked) : seconds;
}

Term multiply(const Term& left, const Term& right) {
    const bool are_numbers = is_number(left) && is_number(right);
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
    if (const auto suffix = is_number(object) ? unit_after_number(name) : std::nullopt) {
        return amount_of(object, *suffix);
    }
    const std::optional<UnitName> unit = unit_in(name);
    if (!unit || unit->constructs || unit->direction != 0) {
        return nullptr;
    }
    if (object ? holds_units(object) : is_unit_constant(name, *unit)) {
        return amount_of(make_number(1), unit->seconds);
    }
    const bool converts = object && unit->converts && !plain.ends_with("ms") &&
                          (!unit->is_ambiguous() || is_time(object));
    return converts ? in_unit(is_reading(object) ? since(object, recorder) : object, unit->seconds)
                    : nullptr;
}

Term read_time(const Call& call, Host& host) {
    const Recorder& recorder = host.recorder();
    const std::string full_name = owner_of(call).append(".").append(call.verb);
    for (const auto& [tick, names] : clocks) {
        if (is_listed(full_name, names)) {
            return in_unit(clock_reading(recorder.calls()), tick);
        }
    }
    if (is_listed(call.verb, "measuretimemillis measuretime measurenanotime realtime") &&
        first_function_in(call)) {
        const Term start = clock_reading(recorder.calls());
        host.invoke(first_function_in(call), {});
        return in_unit(since(start, recorder), call.verb.ends_with("millis") ? 1e-3 : 1);
    }
    if (is_reading(call.receiver()) && is_listed(call.verb, "elapsed elapsednow")) {
        return since(call.receiver(), recorder);
    }
    if (call.verb == "count" && is_operation(linear_form_of(call.receiver()).base, op::duration)) {
        return call.receiver();
    }
    if (Term amount = duration_built_by(call)) {
        return amount;
    }
    const std::optional<UnitName> unit = unit_in(call.name());
    if (!unit) {
        return read_arithmetic(call, recorder);
    }
    if (call.positional.size() == 1 && call.name().size() > 3) {
        return read_unit_with_count(call, *unit);
    }
    return call.receiver() && call.positional.empty() ? read_unit_of_receiver(call, *unit)
                                                      : nullptr;
}

}  // namespace specgate::inline assertions::reading
