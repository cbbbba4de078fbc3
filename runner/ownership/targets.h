// Whose records a write is aimed at.
#pragma once

#include <string>
#include <vector>

#include "runner/calls/calls.h"

namespace specgate::inline runner {

// Whether the request may do its work on the target: the tests made it, the config names it, or
// the request only adds a child to it that can be deleted again.
bool is_at_disposal(const Caller& caller, const Prepared& request, const Mention& target);

// Whether the service cannot overlook the targets. One that cannot read a filter may ignore it.
bool is_sure_of_aim(const Case& test_case, const Prepared& request,
                    const std::vector<Mention>& targets);

// Makes sure that the target names no record, with another key if the case allows that. Returns
// whether it could.
bool aim_at_nothing(const Caller& caller, const Case& test_case, Prepared& request,
                    const Mention& target);

// Why a request that is aimed at another's record is held back.
std::string why_not_own(const Prepared& request);

}  // namespace specgate::inline runner
