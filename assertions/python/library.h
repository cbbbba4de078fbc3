// The built-in functions and methods whose meaning matters to assertions.
#pragma once

#include "assertions/syntax/call.h"

namespace specgate::inline assertions::reading::python {

// The result of a call that has no effects, or an absent term for any other call.
Term evaluate_library_call(const Call& call);

bool is_logging(const Call& call);

}  // namespace specgate::inline assertions::reading::python
