// One way in which a response breaks the contract.
#pragma once

#include <string>
#include <string_view>

#include "support/error.h"

namespace specgate::inline contracts {

struct Violation {
    std::string id;  // "body-type 200 /items/*/price": the same whenever the fault is the same.
    std::string message;
    Position position;  // The line of the spec that is broken.
    int times = 1;      // In how many attempts of its check it appeared.

    std::string pending;            // Why the spec says that the service may not be there yet.
    std::string former_id;          // Before the spec renamed its place; empty if it did not.
    bool is_shown_by_base = false;  // Base's service, held to head's spec, has it too.
};

inline std::string violation_id(std::string_view rule, int status, std::string_view place = "") {
    const std::string id = std::string(rule) + " " + std::to_string(status);
    return place.empty() ? id : id + " " + std::string(place);
}

inline bool is_about_latency(const Violation& violation) {
    return violation.id.starts_with("latency ");
}

}  // namespace specgate::inline contracts
