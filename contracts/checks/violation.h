// One way in which a response breaks the contract.
#pragma once

#include <optional>
#include <string>

#include "contracts/checks/rules.h"
#include "support/error.h"

namespace specgate::inline contracts {

struct Violation {
    ViolationId id;
    std::string message;
    Position position;  // The line of the spec that is broken.
    int times = 1;      // In how many attempts of its check it appeared.

    std::string pending;  // Why the spec says that the service may not be there yet.
    std::optional<ViolationId> former_id;  // Before the spec renamed its place.
    bool is_shown_by_base = false;         // Base's service, held to head's spec, has it too.
    bool is_indirect = false;  // It took other checks to show it, so a run of this one may not.
};

inline bool is_about_latency(const Violation& violation) {
    return violation.id.rule == Rule::latency;
}

}  // namespace specgate::inline contracts
