// Follows a resource that is addressed by its name, when an update gives it another.
#pragma once

#include <optional>

#include "runner/calls/calls.h"

namespace specgate::inline runner {

// The member of the body that may give the run's own resource another key: the one that its key
// came from, as `name` in PATCH /folders/{folder}, or such a one as `new_name`.
std::optional<Place> find_renaming(const Resources& resources, const Prepared& request);

// Makes sure that no record has the new key yet, and notes that in the request's `new_key`. Throws
// HeldBack if one has, and the case is about that very value.
void clear_new_key(const Caller& caller, const Case& test_case, Prepared& request);

// After the request has succeeded: gives its subject the new key, if reads show that it has moved
// there. Returns whether it has.
bool follow_rename(const Caller& caller, const Prepared& request);

}  // namespace specgate::inline runner
