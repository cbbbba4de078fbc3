// The functions of standard libraries whose results the model knows.
#pragma once

#include "assertions/frameworks/host.h"

namespace specgate::inline assertions::reading {

Term read_library_call(const Call& call, Host& host);

// The condition of Rust's `cfg`.
Term configuration_of(const Term& predicate);

bool is_logging(const Call& call);

}  // namespace specgate::inline assertions::reading
