#include "assertions/frameworks/time_units.h"

#include <algorithm>
#include <array>
#include <string>

#include "assertions/model/words.h"
#include "assertions/syntax/literals.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

struct TimeUnit {
    double seconds;
    std::string_view names;
    std::string_view letter;
};

constexpr double seconds_in_a_year = 365.2425 * seconds_in_a_day;  // The Gregorian average.

constexpr std::array<TimeUnit, 11> time_units = {{
    {1e-9, "nanosecond nanoseconds nanos nsec ns"},
    {1e-6, "microsecond microseconds micros usec us µs"},
    {1e-3, "millisecond milliseconds millis milli msec msecs ms"},
    {1, "second seconds sec secs s"},
    {60, "minute minutes min mins", "m"},
    {3600, "hour hours hr hrs", "h"},
    {seconds_in_a_day, "day days", "d"},
    {7 * seconds_in_a_day, "week weeks", "w"},
    {14 * seconds_in_a_day, "fortnight fortnights"},
    {seconds_in_a_year / 12, "month months"},
    {seconds_in_a_year, "year years", "y"},
}};

constexpr std::string_view number_letters = "0123456789.";

// "1h30m" and "1 hour 30 minutes", in lower case and without spaces.
std::optional<double> sum_of_amounts(std::string_view rest) {
    std::optional<double> sum;
    while (!rest.empty()) {
        const size_t unit_start = std::min(rest.find_first_not_of(number_letters), rest.size());
        const size_t end = std::min(rest.find_first_of(number_letters, unit_start), rest.size());
        const auto unit = unit_after_number(rest.substr(unit_start, end - unit_start));
        if (unit_start == 0 || !unit) {
            return std::nullopt;
        }
        sum = sum.value_or(0) + read_number(rest.substr(0, unit_start)) * *unit;
        rest.remove_prefix(end);
    }
    return sum;
}

}  // namespace

std::optional<double> unit_named(std::string_view word) {
    const auto* found = std::ranges::find_if(
        time_units, [&](const TimeUnit& unit) { return is_listed(word, unit.names); });
    return found == time_units.end() ? std::nullopt : std::optional(found->seconds);
}

std::optional<double> unit_after_number(std::string_view suffix) {
    const auto* found = std::ranges::find(time_units, suffix, &TimeUnit::letter);
    return suffix.empty() || found == time_units.end() ? unit_named(suffix) : found->seconds;
}

std::optional<double> seconds_in_text(std::string_view text) {
    const std::string plain = replace_all(lowercase(text), " ", "");
    if (plain.starts_with('p')) {
        // In ISO 8601, an "m" means months before the "t", and minutes after it.
        const std::vector<std::string> halves = split(plain.substr(1) + "t", 't');
        return sum_of_amounts(replace_all(halves[0], "m", "months") + halves[1]);
    }
    // .NET has "01:30:00", and "2.01:30:00" with days.
    const std::vector<std::string> fields = split(plain, ':');
    if (fields.size() == 3) {
        return sum_of_amounts(replace_all(fields[0], ".", "d") + "h" + fields[1] + "m" + fields[2] +
                              "s");
    }
    return sum_of_amounts(plain);
}

}  // namespace specgate::inline assertions::reading
