// Which operations the config leaves out.
#pragma once

#include <string>

#include "runner/cases/run_settings.h"

namespace specgate {

// What to say of an operation that is left out, with the config's reason; empty for any other.
std::string find_exclusion(const RunSettings& settings, const Operation& operation);

}  // namespace specgate
