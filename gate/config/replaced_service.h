// Notices a `start` that would have the contract tests try something other than the service.
#pragma once

#include <optional>

#include "gate/config/config.h"
#include "loosening/finding/loosening.h"
#include "repository/git/change.h"

namespace specgate::inline gate {

// A finding if head's commands, or the scripts that they call, serve a mock on $PORT; or run a
// program that has nothing to do with base's, although that is still there.
std::optional<Loosening> find_replaced_service(const ApiConfig& base, const ApiConfig& head,
                                               const Change& change);

}  // namespace specgate::inline gate
