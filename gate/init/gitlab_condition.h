// Evaluates the `if` of a rule in a GitLab pipeline.
#pragma once

#include <map>
#include <string>

namespace specgate::inline gate::setup {

using PipelineVariables = std::map<std::string, std::string>;

// `condition` is such as `$CI_COMMIT_BRANCH && $CI_COMMIT_BRANCH !~ /^release/`. A variable that is
// not given is unset. Throws an Error if the condition is malformed.
bool gitlab_condition_holds(const std::string& condition, const PipelineVariables& variables);

}  // namespace specgate::inline gate::setup
