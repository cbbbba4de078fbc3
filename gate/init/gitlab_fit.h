// Where the gate's job can join a project's GitLab pipelines without displacing its other jobs.
//
// If a merge request has a pipeline of its own, only that one gates the merge. So a job that makes
// the first such pipeline disarms every job that runs only in the branch's.
#pragma once

#include <string>
#include <vector>

#include "gate/init/survey.h"

namespace specgate::inline gate::setup {

enum class GitlabPlace {
    new_merge_request_pipeline,  // Our `workflow` makes it, and all the jobs come along.
    own_merge_request_pipeline,  // The project has one already.
    branch_pipeline,             // A merge request's would lack some jobs, or is forbidden.
};

struct GitlabFit {
    GitlabPlace place = GitlabPlace::new_merge_request_pipeline;
    std::string stage = "test";
    std::vector<std::string> steps;  // What a person should know or check.
};

GitlabFit fit_into_gitlab(const Survey& survey);

}  // namespace specgate::inline gate::setup
