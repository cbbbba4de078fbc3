// Approval in a merge queue, where one job judges several pull requests together.
#pragma once

#include <string>

#include "gate/verdict/verdict.h"
#include "repository/forge/ci_context.h"

namespace specgate::inline repository {
struct Change;
}

namespace specgate::inline gate {

// Each finding needs the label of the pull request that brings it. Gives the reviewers' user names,
// or throws an Error that says which pull request is not approved, and why.
std::string find_queue_approvers(const CiContext& job, const Change& change,
                                 const Verdict& verdict);

}  // namespace specgate::inline gate
