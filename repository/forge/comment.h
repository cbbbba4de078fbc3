// Keeps one comment on a pull request up to date.
#pragma once

#include <string>

#include "repository/forge/ci_context.h"

namespace specgate::inline repository {

// What tells this job from the others of a pull request, and is the same on each of its runs, such
// as "checks.yml / gate". Empty if the environment does not tell.
std::string name_of_job();

// Rewrites the comment that an earlier call left under `key`, or adds one. Throws an Error if the
// platform refuses.
void keep_comment(const CiContext& context, const std::string& key, const std::string& markdown);

}  // namespace specgate::inline repository
