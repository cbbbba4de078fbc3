// Keeps a DELETE away from whatever the run has not made.
#pragma once

#include <string>

#include "runner/cases/calls.h"

namespace specgate {

// Without a resource of its own, a DELETE is pointed at an id that does not exist. Returns why it
// may not be sent at all; empty if it may.
std::string guard_delete(const Caller& caller, const Case& test_case, Prepared& request);

// Whether the request is a DELETE that the guard has to point elsewhere.
bool needs_guard(const Prepared& request, const RunSettings& settings);

// Reads the resource that the request acts on. Nothing if the API has no way to.
std::optional<Answer> read_subject(const Caller& caller, const Prepared& request);

}  // namespace specgate
