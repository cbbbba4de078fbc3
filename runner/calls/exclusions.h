// Which operations the config leaves out, and which it gives a free hand.
#pragma once

#include <string>

#include "runner/calls/run_settings.h"

namespace specgate::inline runner {

// What to say of an operation that is left out, with the config's reason; empty for any other.
std::string find_exclusion(const RunSettings& settings, const Operation& operation);

// Whether the operation may change or delete what the tests did not make.
bool may_change_anything(const RunSettings& settings, const Operation& operation);

}  // namespace specgate::inline runner
