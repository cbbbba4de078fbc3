// Changes to what an operation says of itself.
#include <fmt/format.h>

#include "specs/diff/parts.h"

namespace specgate::inline specs {
namespace {

void compare_latency(const Operation& before, const Operation& after, Ledger& ledger) {
    const auto limit = [](const Operation& operation) {
        return operation.latency ? fmt::format("{}", operation.latency->milliseconds) : "none";
    };
    const auto place = [](const Operation& operation) {
        return operation.latency ? operation.latency->position : operation.position;
    };
    if (limit(before) == limit(after)) {
        return;
    }
    const bool is_raised = !after.latency || (before.latency && after.latency->milliseconds >
                                                                    before.latency->milliseconds);
    ledger.add(is_raised ? "latency-raised" : "latency-lowered",
               fmt::format("x-max-latency-ms goes from {} to {}", limit(before), limit(after)),
               {place(before), place(after)});
}

// Dates in ISO form sort as text.
void compare_sunsets(const Operation& before, const Operation& after, Ledger& ledger) {
    if (before.sunset == after.sunset) {
        return;
    }
    const auto day = [](const Operation& operation) {
        return operation.sunset.empty() ? "none" : operation.sunset;
    };
    const bool is_sooner = !after.sunset.empty() && after.sunset < before.sunset;
    ledger.add(is_sooner ? "sunset-advanced" : "sunset-changed",
               fmt::format("x-sunset goes from {} to {}", day(before), day(after)),
               places_of(before, after));
}

}  // namespace

void compare_operation(const Operation& before, const Operation& after, Ledger& ledger) {
    const Places places = places_of(before, after);
    if (!before.id.empty() && before.id != after.id) {
        ledger.add("operation-id-changed",
                   fmt::format("operationId goes from {} to {}", before.id,
                               after.id.empty() ? "none" : after.id),
                   places);
    }
    ledger.add_if_toggled("operation-deprecation", {before.is_deprecated, after.is_deprecated}, "",
                          "deprecated", places);
    ledger.add_if_pending_toggled("operation", {before.pending, after.pending}, "", places);
    compare_sunsets(before, after, ledger);
    compare_security(before, after, ledger);
    compare_parameters(before, after, ledger);
    compare_bodies(before, after, ledger);
    compare_responses(before, after, ledger);
    compare_latency(before, after, ledger);
}

}  // namespace specgate::inline specs
