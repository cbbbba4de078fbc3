#include "repository/base/job_target.h"

#include <filesystem>

#include "repository/forge/ci_context.h"
#include "repository/forge/variables.h"
#include "specs/documents/document.h"
#include "support/files.h"

namespace specgate::inline repository {
namespace {

// Before a branch's first push, its commit is given as zeros.
std::string unless_zeros(const std::string& commit) {
    return commit.find_first_not_of('0') == std::string::npos ? "" : commit;
}

void add_github_event(Node event, JobTarget& target) {
    target.default_branch = event["repository"]["default_branch"].text();
    target.known_commit = event["pull_request"]["base"]["sha"].text();
    target.has_new_target = event["changes"]["base"].is_object();
    if (event["ref"].text() == "refs/heads/" + target.default_branch) {
        target.exact_commit = unless_zeros(event["before"].text());
    }
}

void add_github(JobTarget& target) {
    target.depth_advice = "give actions/checkout `fetch-depth: 0`";
    target.may_lack_head = job_variable("GITHUB_EVENT_NAME") == "pull_request_target";
    if (const std::string path = job_variable("GITHUB_EVENT_PATH"); std::filesystem::exists(path)) {
        add_github_event(Document(path, read_file(path)).root(), target);
    }
}

void add_gitlab(JobTarget& target) {
    target.depth_advice = "give the job the variable `GIT_DEPTH: 0`";
    target.default_branch = job_variable("CI_DEFAULT_BRANCH");
    target.known_commit = job_variable("CI_MERGE_REQUEST_DIFF_BASE_SHA");
    // This is set only for merged results and merge trains. Each car of a train must pass its own
    // pipeline, so it need not answer for those ahead.
    target.exact_commit = job_variable("CI_MERGE_REQUEST_TARGET_BRANCH_SHA");
    if (target.branch.empty() && job_variable("CI_COMMIT_BRANCH") == target.default_branch) {
        target.exact_commit = unless_zeros(job_variable("CI_COMMIT_BEFORE_SHA"));
    }
}

// Of Jenkins, Azure Pipelines, Bitbucket Pipelines and Buildkite; and of a container that was
// given just this one of GitHub's or GitLab's variables.
std::string branch_of_other_systems() {
    return branch_in(
        first_job_variable({"CHANGE_TARGET", "SYSTEM_PULLREQUEST_TARGETBRANCH",
                            "BITBUCKET_PR_DESTINATION_BRANCH", "BUILDKITE_PULL_REQUEST_BASE_BRANCH",
                            "GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"}));
}

}  // namespace

JobTarget read_job_target() {
    const CiContext context = read_ci_context();
    JobTarget target{.branch = context.target_branch,
                     .head_commit = context.head_commit,
                     .queue_base = context.queue_base};
    switch (context.platform) {
        case Platform::github: add_github(target); break;
        case Platform::gitlab: add_gitlab(target); break;
        case Platform::none: target.branch = branch_of_other_systems();
    }
    return target;
}

}  // namespace specgate::inline repository
