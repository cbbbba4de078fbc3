// Keeps one comment on a pull request up to date.
#pragma once

#include <string>

#include "repository/forge/ci_context.h"

namespace specgate::inline repository {

// Rewrites the comment that an earlier call left under `key`, or adds one. Throws an Error if the
// platform refuses.
void keep_comment(const CiContext& context, const std::string& key, const std::string& markdown);

}  // namespace specgate::inline repository
