// Documented properties that base's service always sent, and head's never does. A spec that calls
// them optional allows each single answer, and still a client that reads them breaks.
#pragma once

#include <string>
#include <vector>

#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

struct DroppedProperty {
    const Result* check = nullptr;  // The first of head's whose answer lacks it.
    std::string id_at_base;         // Of the first check whose answer had it there.
    Violation violation;
};

// Both sides must have sent the object that holds it, in runs that came to their end.
std::vector<DroppedProperty> find_dropped_properties(const RunRecord& base, const RunRecord& head);

bool is_dropped_property(const Violation& violation);

// Makes a new failure of each check that shows one, or adds it to the finding that blocks already.
void add_dropped_properties(const std::vector<DroppedProperty>& dropped,
                            std::vector<Finding>& findings);

}  // namespace specgate::inline gate
