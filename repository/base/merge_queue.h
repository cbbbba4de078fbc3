// The pull requests that a job in GitHub's merge queue would merge together.
#pragma once

#include <string>
#include <vector>

#include "repository/forge/ci_context.h"
#include "repository/git/git.h"

namespace specgate::inline repository {

// The commits that one pull request adds to the queue.
struct QueueEntry {
    int pull_request = 0;  // 0 where the clone does not tell whose commits these are.
    std::string from;
    std::string to;
    bool is_merged = false;  // The target branch has taken them since the job began.
};

// The entries from HEAD back to the commit `base`. The first is the job's own.
std::vector<QueueEntry> find_queue_entries(const Repository& repository, const CiContext& job,
                                           const std::string& base);

}  // namespace specgate::inline repository
