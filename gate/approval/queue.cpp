// Shares a queue's findings out among its entries, and asks for each entry's label.
#include "gate/approval/queue.h"

#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>

#include "gate/approval/label.h"
#include "gate/verdict/approvable.h"
#include "repository/base/merge_queue.h"
#include "repository/git/change.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

using Findings = std::vector<std::string>;  // Sorted.

class QueueApproval {
public:
    QueueApproval(const CiContext& job, const Change& change, const Verdict& verdict)
        : job_(job),
          change_(change),
          verdict_(verdict),
          entries_(find_queue_entries(change.repository, job, change.base_commit)) {}

    std::string find_approvers() {
        const Findings all = approvable_findings(verdict_);
        Findings unclaimed = all;
        for (const QueueEntry& entry : entries_) {
            Findings own;
            std::ranges::set_intersection(all, findings_between(change_, entry.from, entry.to),
                                          std::back_inserter(own));
            if (!own.empty()) {
                approvers_.insert(entry.is_merged ? "a reviewer of what is merged"
                                                  : approver_of(entry, own));
            }
            std::erase_if(unclaimed, [&](const std::string& finding) {
                return std::ranges::binary_search(own, finding);
            });
        }
        if (!unclaimed.empty()) {
            approvers_.insert(any_approver_of(unclaimed));
        }
        return join({approvers_.begin(), approvers_.end()}, ", ");
    }

private:
    std::string approver_of(const QueueEntry& entry, const Findings& findings) const {
        if (entry.pull_request == 0) {
            throw Error(
                "an entry ahead in the queue has findings, and the clone lacks its branch; give "
                "actions/checkout `fetch-depth: 0`");
        }
        CiContext job = job_;
        job.pull_request = entry.pull_request;
        try {
            return find_label_approver(job, change_, verdict_, findings);
        } catch (const Error& refusal) {
            throw Error(fmt::format("in pull request {}, {}", entry.pull_request, refusal.what()));
        }
    }

    // What only a run shows, such as a vanished check, cannot be traced to one entry.
    std::string any_approver_of(const Findings& findings) const {
        for (auto entry = entries_.begin() + 1; entry != entries_.end(); ++entry) {
            try {
                return approver_of(*entry, findings);
            } catch (const Error&) {
                continue;  // The refusal to report is that of the job's own entry.
            }
        }
        return approver_of(entries_.front(), findings);
    }

    const CiContext& job_;
    const Change& change_;
    const Verdict& verdict_;
    std::vector<QueueEntry> entries_;
    std::set<std::string> approvers_;
};

}  // namespace

std::string find_queue_approvers(const CiContext& job, const Change& change,
                                 const Verdict& verdict) {
    return QueueApproval(job, change, verdict).find_approvers();
}

}  // namespace specgate::inline gate
