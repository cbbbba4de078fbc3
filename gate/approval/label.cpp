#include "gate/approval/label.h"

#include <algorithm>

#include <fmt/format.h>

#include "gate/sources/source_checks.h"
#include "gate/verdict/approvable.h"
#include "gate/verdict/decide.h"
#include "repository/forge/labelling.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

constexpr size_t max_later_commits = 30;

[[noreturn]] void refuse_as_stale(const std::string& why) {
    throw Error(why + "; a reviewer must remove the label and set it again");
}

void require_reviewer(const Labelling& labelling, const Policy& policy) {
    const std::string setter = lowercase(labelling.setter);
    if (setter == lowercase(labelling.author)) {
        throw Error(labelling.setter + " set the label, and is the author");
    }
    if (std::ranges::count(policy.reviewers, setter) == 0) {
        throw Error(labelling.setter + " set the label, and is not among `policy.reviewers`");
    }
}

// No reviewer has seen what an earlier step of the job wrote.
void require_committed(const Change& change, const Verdict& verdict) {
    const std::vector<std::string> dirty = change.repository.changed_since("HEAD");
    const auto require = [&](const std::string& file) {
        if (std::ranges::binary_search(dirty, file)) {
            throw Error("a label approves what was pushed, and the job has changed " + file);
        }
    };
    for (const Loosening& loosening : verdict.loosenings) {
        require(loosening.position.file);
    }
    for (const ChangedBehaviour& behaviour : verdict.changed_behaviour) {
        require(behaviour.edit.position.file);
    }
    for (const SpecChange& spec_change : verdict.spec_changes) {
        if (blocks(spec_change, verdict.policy)) {
            require(spec_change.new_position.file);
        }
    }
}

// A push can avoid being recorded, so the reviewer may have seen any commit from that one on.
std::vector<std::string> commits_since(const Labelling& labelling, const Repository& repository) {
    for (const std::string& commit : {labelling.seen_commit, labelling.seen_base, labelling.head}) {
        if (!commit.empty() && !repository.find_commit(commit)) {
            refuse_as_stale("there were pushes after the label was set, and the clone lacks " +
                            commit.substr(0, 10));
        }
    }
    if (repository.merge_base(labelling.seen_commit, labelling.head) != labelling.seen_commit) {
        refuse_as_stale("the branch was rewritten after the label was set");
    }
    const std::string range = labelling.seen_commit + ".." + labelling.head;
    std::vector<std::string> commits =
        split(repository.run({"rev-list", "--ancestry-path", range}), '\n');
    commits.back() = labelling.seen_commit;
    if (commits.size() > max_later_commits) {
        refuse_as_stale("too many commits were pushed after the label was set");
    }
    return commits;
}

// Vanished and revealed checks cannot be told without a run, so any later push voids theirs.
void require_seen(const Labelling& labelling, const Change& change,
                  const std::vector<std::string>& findings) {
    if (labelling.seen_commit.empty()) {
        refuse_as_stale(labelling.doubt);
    }
    if (labelling.seen_commit == labelling.head && labelling.seen_base.empty()) {
        return;
    }
    for (const std::string& commit : commits_since(labelling, change.repository)) {
        const bool has_own_base = commit == labelling.seen_commit && !labelling.seen_base.empty();
        const std::string base = has_own_base
                                     ? labelling.seen_base
                                     : change.repository.merge_base(change.target_commit, commit);
        if (!std::ranges::includes(findings_between(change, base, commit), findings)) {
            refuse_as_stale(fmt::format(
                "the label was set at {}, and these findings are not all as they were then",
                labelling.seen_commit.substr(0, 10)));
        }
    }
}

// The findings of a job that is run again may be those of an older commit, or of an older target.
void require_current(const CiContext& job, const Labelling& labelling) {
    if (job.queued_pull_request == 0 && job.head_commit != labelling.head) {
        throw Error("this job is not for the pull request's latest commit");
    }
    if (!job.target_branch.empty() && job.target_branch != labelling.target_branch) {
        throw Error("this job is for " + job.target_branch + ", which is no longer the target");
    }
}

}  // namespace

std::vector<std::string> findings_between(const Change& change, const std::string& base,
                                          const std::string& commit) {
    const Change earlier(change.repository, Revisions{change.target_commit, base, commit});
    const GatePlan plan = plan_gate(earlier);
    return approvable_findings(decide({check_sources(earlier, plan)}, plan.policy));
}

std::string find_label_approver(const CiContext& job, const Change& change, const Verdict& verdict,
                                const std::vector<std::string>& findings) {
    const Policy& policy = verdict.policy;
    if (policy.reviewers.empty()) {
        throw Error(
            "no label counts until the target branch's specgate.yaml lists `policy.reviewers`");
    }
    const std::optional<Labelling> labelling = find_labelling(job, policy.approval_label);
    if (!labelling) {
        throw Error("the label `" + policy.approval_label + "` is not set");
    }
    require_reviewer(*labelling, policy);
    require_current(job, *labelling);
    require_committed(change, verdict);
    require_seen(*labelling, change, findings);
    return labelling->setter;
}

}  // namespace specgate::inline gate
