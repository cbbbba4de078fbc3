// Each entry has a branch, gh-readonly-queue/TARGET/pr-NUMBER-COMMIT, that is named for the commit
// which it builds on. So the entries form a chain.
#include "repository/base/merge_queue.h"

#include <fmt/format.h>

#include "repository/base/history_gaps.h"
#include "support/text.h"

namespace specgate::inline repository {
namespace {

std::string remote_branch(const Repository& repository, const std::string& branch) {
    return fmt::format("refs/remotes/{}/{}", main_remote(repository), branch);
}

// If no branch of the queue ends at `tip`, the entry stands for all that is left.
QueueEntry entry_ending_at(const std::string& tip, const Repository& repository,
                           const CiContext& job, const std::string& base) {
    if (holds(repository, remote_branch(repository, job.target_branch), tip)) {
        return {.from = base, .to = tip, .is_merged = true};
    }
    const std::string branch(trim(
        repository.run({"for-each-ref", "--count=1", "--format=%(refname)", "--points-at", tip,
                        remote_branch(repository, "gh-readonly-queue/" + job.target_branch)})));
    const std::string from = branch.substr(branch.rfind('-') + 1);
    const std::string start = repository.find_commit(from).value_or(tip);
    if (start == tip || !holds(repository, tip, start)) {
        return {.from = base, .to = tip};
    }
    return {pull_request_of_queue_branch(branch), start, tip};
}

}  // namespace

std::vector<QueueEntry> find_queue_entries(const Repository& repository, const CiContext& job,
                                           const std::string& base) {
    const std::string start = repository.find_commit(job.queue_base).value_or(base);
    std::vector<QueueEntry> entries{{job.queued_pull_request, start, repository.resolve("HEAD")}};
    while (!holds(repository, base, entries.back().from)) {
        entries.push_back(entry_ending_at(entries.back().from, repository, job, base));
    }
    return entries;
}

}  // namespace specgate::inline repository
