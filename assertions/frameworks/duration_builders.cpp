// Durations that are built from arguments, where the function's name tells no unit.

#include <optional>
#include <string>
#include <vector>

#include "assertions/frameworks/arguments.h"
#include "assertions/frameworks/durations.h"
#include "assertions/frameworks/time_units.h"
#include "assertions/model/folding.h"
#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "support/text.h"

namespace specgate::inline assertions::reading {
namespace {

constexpr std::string_view builder_names =
    "duration timedelta relativedelta timespan period dateinterval parseduration toduration";
constexpr std::string_view builder_methods = "new of from fromobject fromiso parse parseisostring";

// The units of a builder's positional arguments, if it is given at least `fewest`.
struct PositionalUnits {
    std::string_view builder;
    size_t fewest;
    std::string_view units;
};

const std::vector<PositionalUnits> positional_units = {
    {"timedelta", 1, "days seconds microseconds milliseconds minutes hours weeks"},
    {"timespan", 4, "days hours minutes seconds milliseconds microseconds"},
    {"timespan", 3, "hours minutes seconds"},
    {"period", 3, "years months days"},
    {"duration", 2, "seconds nanoseconds"},
};

// The amounts that a call names, each as a keyword: `hours=1`. Nothing if it has other arguments.
std::optional<Terms> named_amounts(const Call& call, std::string_view builder) {
    Terms amounts = call.keywords;
    if (call.positional.size() == 1 && is_map(call.positional[0])) {
        append(amounts, keywords_in(call.positional[0]));
        return amounts;
    }
    const PositionalUnits* row = find_first(positional_units, [&](const PositionalUnits& known) {
        return known.builder == builder && known.fewest <= call.positional.size();
    });
    const auto units = row == nullptr ? std::vector<std::string>() : split(row->units, ' ');
    if (call.positional.size() > units.size()) {
        return std::nullopt;
    }
    for (size_t index = 0; index < call.positional.size(); ++index) {
        amounts.push_back(make_keyword(units[index], call.positional[index]));
    }
    return amounts;
}

Term sum_of(const Terms& amounts) {
    Term seconds;
    for (const Term& amount : amounts) {
        const std::optional<double> unit = unit_named(plain_name(amount->text));
        if (!unit) {
            return nullptr;
        }
        const Term part = amount_of(value_passed_as(amount), *unit);
        seconds = seconds ? fold("+", {seconds, part}) : part;
    }
    return seconds ? amount_of(seconds, 1) : nullptr;
}

// `HOURS`, which is a duration already, or "hours".
std::optional<double> unit_passed_as(const Term& argument) {
    if (is_string(argument)) {
        return unit_after_number(argument->text);
    }
    return is_duration(argument) ? std::optional(argument->number) : std::nullopt;
}

Term duration_in_text(const Term& text) {
    const auto seconds = is_string(text) ? seconds_in_text(text->text) : std::nullopt;
    return seconds ? amount_of(make_number(*seconds), 1) : nullptr;
}

}  // namespace

Term duration_built_by(const Call& call) {
    // The `ms` package gives milliseconds.
    if (const Term seconds = call.verb == "ms" ? duration_in_text(call.argument(0)) : nullptr) {
        return make_number(rounded(seconds->number * 1000));
    }
    const std::string builder = is_listed(call.verb, builder_methods) ? owner_of(call) : call.verb;
    if (!is_listed(builder, builder_names)) {
        return nullptr;
    }
    const bool counts_receiver = call.verb == "toduration" && call.receiver();
    if (const auto unit = unit_passed_as(call.argument(counts_receiver ? 0 : 1))) {
        return amount_of(counts_receiver ? call.receiver() : call.argument(0), *unit);
    }
    if (is_string(call.argument(0))) {
        return duration_in_text(call.argument(0));
    }
    const std::optional<Terms> amounts = named_amounts(call, builder);
    return amounts ? sum_of(*amounts) : nullptr;
}

}  // namespace specgate::inline assertions::reading
