// The calls that send an HTTP request, in one step or through a builder.
#pragma once

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

// The request that a call sends in one step, or an absent term.
Term request_made_by(const Call& call);

// Records the request, and gives it.
Term read_request(const Call& call, Host& host);

}  // namespace specgate::inline assertions::reading
