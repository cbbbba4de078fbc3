// Ties checks to the changes in the spec that affect them.
#pragma once

#include <vector>

#include "gate/verdict/run_comparison.h"

namespace specgate::inline gate {

// Lists each check under the change that is its cause, and adds a change where none is.
void list_dropped_checks(const std::vector<DroppedCheck>& dropped,
                         std::vector<SpecChange>& changes);

// Names the change behind each excused check, and lists the check under that change.
void explain_excused_checks(std::vector<Finding>& findings, std::vector<SpecChange>& changes);

}  // namespace specgate::inline gate
