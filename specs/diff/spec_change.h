// One difference in meaning between two versions of a spec, as it concerns one operation.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/error.h"

namespace specgate::inline specs {

// A value that one version accepts and the other refuses. The evaluator has checked both.
struct Witness {
    std::string json;
    bool is_accepted_by_new = false;
    std::string pointer;  // Where it stands in the body or parameter; empty if it is all of it.
    std::string refusal;  // What the version that refuses it says.
};

struct SpecChange {
    std::string rule;       // Public, as in docs/reference/spec-changes.md: "latency-raised".
    std::string operation;  // Empty for a change to the whole API.
    std::string message;    // What follows the operation in a sentence.
    Position old_position;  // For what is added, that of its owner; and the other way round.
    Position new_position;
    bool breaking = false;
    bool loosens_tests = false;
    std::optional<Witness> witness;

    std::string relation;   // Of a change to a schema: "narrower", "wider", "both" or "unknown".
    std::string component;  // The named schema that holds it, if there is one.
    std::string summary;    // The message, without what differs between operations.

    std::string pending_reason;  // Of a new `x-specgate-pending`; empty for any other change.

    std::vector<std::string> dropped_checks;  // Ids that the new spec no longer yields.
    std::vector<std::string> excused_checks;  // Ids that pass only because of it.
    bool approved = false;
};

// The line to look at: in the new version, or in the old one for what is gone.
const Position& position_of(const SpecChange& change);

// The change for an operation that is gone.
SpecChange operation_removed(const std::string& operation, const Position& position);

}  // namespace specgate::inline specs
