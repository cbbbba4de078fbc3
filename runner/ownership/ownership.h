// Whether a successful request has made a resource that the run may change and delete.
#pragma once

#include "runner/calls/calls.h"

namespace specgate::inline runner {

// Sets `own` and `key` if the resource is shown to be new, and the key to be that resource's.
void settle_ownership(const Caller& caller, Made& made);

}  // namespace specgate::inline runner
