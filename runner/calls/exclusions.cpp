#include "runner/calls/exclusions.h"

#include <algorithm>

#include "contracts/http/operation_pattern.h"

namespace specgate::inline runner {

std::string find_exclusion(const RunSettings& settings, const Operation& operation) {
    for (const Exclusion& exclusion : settings.exclusions) {
        if (matches_operation(exclusion.operations, operation)) {
            return "left out by the config: " + exclusion.reason;
        }
    }
    return "";
}

bool may_change_anything(const RunSettings& settings, const Operation& operation) {
    return settings.deletes_any ||
           std::ranges::any_of(settings.may_change, [&](const Permission& permission) {
               return matches_operation(permission.operations, operation);
           });
}

}  // namespace specgate::inline runner
