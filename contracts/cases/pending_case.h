// Whether the spec says that a case may not work yet.
#pragma once

#include "contracts/cases/case.h"

namespace specgate::inline contracts {

// The mark on an operation that the case calls, or on an input that it sends or is about.
Pending find_pending(const Case& test_case);

}  // namespace specgate::inline contracts
