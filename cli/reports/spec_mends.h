// The edit that would make the spec say what the service has been seen to do.
#pragma once

#include <string>

#include "contracts/checks/violation.h"

namespace specgate::inline cli {

// One line of advice; empty where only the service can be at fault, or the violation's line of the
// spec says all.
std::string mend_for(const Violation& violation);

}  // namespace specgate::inline cli
