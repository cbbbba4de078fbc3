// What GitHub Actions and GitLab CI tell a job about itself.
#pragma once

#include <string>

namespace specgate::inline repository {

enum class Platform { none, github, gitlab };

struct CiContext {
    Platform platform = Platform::none;
    std::string repository;  // "owner/name", or GitLab's project id. Never a fork's.
    std::string api_url;
    std::string token;  // May be empty.

    // These are set only in a job for a pull request, or merge request.
    int pull_request = 0;
    std::string target_branch;
    std::string head_commit;  // The tip of its branch, and not the merge that is checked out.

    // These, and `target_branch`, in a job of GitHub's merge queue.
    int queued_pull_request = 0;  // The one that the job's entry adds.
    std::string queue_base;       // The commit that it adds it to.

    // These only in a GitHub job that was started by setting a label.
    std::string new_label;
    std::string labeller;
    std::string labelled_at;
};

// From the environment. Throws an Error if GitHub's event file is malformed.
CiContext read_ci_context();

// "main" for "refs/heads/main".
std::string branch_in(const std::string& ref);

// 7 for "gh-readonly-queue/main/pr-7-COMMIT"; 0 for a branch of any other kind.
int pull_request_of_queue_branch(const std::string& branch);

// "GitHub" or "GitLab".
std::string name_of(Platform platform);

// The variable that the token is taken from, unless SPECGATE_TOKEN is set.
std::string token_variable_of(Platform platform);

}  // namespace specgate::inline repository
