// Cover for a bound on a response's time, by the operation's x-max-latency-ms.

#include <fmt/format.h>

#include "assertions/model/accepted_numbers.h"
#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "loosening/cover/elements.h"
#include "loosening/tests/weakening.h"

namespace specgate::inline loosening {
namespace {

// Where the test names no unit, it is the one that brings the old bound closer to the old budget.
double milliseconds_per_unit(const Assertion& assertion, double limit, double budget) {
    const double guess = limit * std::sqrt(1000.0) < budget ? 1000 : 1;
    return time_unit_of(assertion).value_or(guess);
}

// The new bound in milliseconds, if all that happened is that an upper bound rose.
std::optional<double> raised_limit(const AssertionMatch& match, Kind kind, double old_budget) {
    if (!is_edited_number(match, kind)) {
        return std::nullopt;
    }
    const Claim& before = match.before->claim;
    const Claim after = restated(*match.after, *match.before);
    const double old_limit = upper_limit_of(before).value_or(0);
    const Claim old_range =
        all_of({after, {Relation::below, after.subject, make_number(old_limit)}});
    const std::optional<double> limit = upper_limit_of(after);
    if (!limit || !accepts_no_more_than(old_range, before)) {
        return std::nullopt;
    }
    return rounded(*limit * milliseconds_per_unit(*match.before, old_limit, old_budget));
}

}  // namespace

Cover cover_latency(const CoverQuestion& question) {
    const auto& [match, kind, base, head] = question;

    const std::string name = name_of(head);
    if (!base.latency) {
        return {false, name + " had no x-max-latency-ms to relax", head.position};
    }
    const double old_budget = base.latency->milliseconds;
    const std::optional<double> limit = raised_limit(match, kind, old_budget);
    const bool is_gone = is_dropped(match) && kind != Kind::table_row_removed;
    if (!head.latency) {
        return {limit || is_gone,
                fmt::format("{} no longer promises x-max-latency-ms: {}", name, old_budget),
                head.position};
    }
    const double budget = head.latency->milliseconds;
    if (budget > old_budget && limit && *limit <= budget) {
        return {true,
                fmt::format("{} raised x-max-latency-ms from {} to {}", name, old_budget, budget),
                head.latency->position};
    }
    const std::string_view verb = budget == old_budget ? "still promises" : "now promises";
    Cover refusal{false, fmt::format("{} {} x-max-latency-ms: {}", name, verb, budget),
                  head.latency->position};
    if (limit && *limit > old_budget) {
        refusal.remedy = fmt::format("raising x-max-latency-ms to {}", *limit);
    } else if (is_gone) {
        refusal.remedy = "removing x-max-latency-ms";
    }
    return refusal;
}

bool is_latency_bound(const Assertion& assertion) {
    return is_numeric(assertion.claim) && upper_limit_of(assertion.claim) &&
           is_about_time(assertion);
}

}  // namespace specgate::inline loosening
