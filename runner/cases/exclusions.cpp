#include "runner/cases/exclusions.h"

#include "contracts/operation_pattern.h"

namespace specgate {

std::string find_exclusion(const RunSettings& settings, const Operation& operation) {
    for (const Exclusion& exclusion : settings.exclusions) {
        if (matches_operation(exclusion.operations, operation)) {
            return "left out by the config: " + exclusion.reason;
        }
    }
    return "";
}

}  // namespace specgate
