// The table of time units, for tests in every language and for the settings of their runners.
#pragma once

#include <optional>
#include <string_view>

namespace specgate::inline assertions::reading {

constexpr double seconds_in_a_day = 86'400;

// The seconds in the unit that a word in lower case names: "hours", "millis", "ms".
std::optional<double> unit_named(std::string_view word);

// The same, and also the letters that are units only right after a number, as in "5m" and `2h`.
std::optional<double> unit_after_number(std::string_view suffix);

// The seconds in "1h30m", "2 days", "PT1H30M" or "01:30:00". Nothing for any other text, and so
// nothing for a number without a unit.
std::optional<double> seconds_in_text(std::string_view text);

}  // namespace specgate::inline assertions::reading
