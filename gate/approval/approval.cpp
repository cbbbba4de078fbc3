#include "gate/approval/approval.h"

#include <algorithm>

#include "gate/approval/label.h"
#include "gate/approval/queue.h"
#include "gate/verdict/approvable.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

// Or a job could work out the digest, and approve itself.
bool adds_the_flag(const Verdict& verdict) {
    return std::ranges::any_of(verdict.loosenings, [&](const Loosening& loosening) {
        return loosening.kind == Kind::approval_added && blocks(loosening, verdict.policy);
    });
}

Approval approval_by_flag(const std::string& offered, const std::string& digest,
                          const Verdict& verdict) {
    if (offered.empty()) {
        return {digest};
    }
    if (lowercase(trim(offered)) != digest) {
        return {digest, "", "--approve names other findings than these; read them again"};
    }
    if (adds_the_flag(verdict)) {
        return {digest, "", "--approve cannot approve its own addition to a CI file or script"};
    }
    return {digest, "--approve", "approved with --approve"};
}

}  // namespace

Approval find_approval(const std::string& offered, const Change* change, const Verdict& verdict) {
    const std::vector<std::string> findings = approvable_findings(verdict);
    if (findings.empty()) {
        const char* reason = verdict.policy.approval_excuses
                                 ? "--approve is not used, as nothing here can be approved"
                                 : "--approve is not used, as `policy.excuses` lacks `approval`";
        return {.reason = offered.empty() ? "" : reason};
    }
    const std::string digest = digest_of_findings(findings);
    try {
        const CiContext job = read_ci_context();
        if (job.pull_request == 0 && job.queued_pull_request == 0) {
            return approval_by_flag(offered, digest, verdict);
        }
        if (change == nullptr) {
            throw Error("in a pull request only a label can approve, which `specgate gate` reads");
        }
        const std::string reviewer = job.pull_request == 0
                                         ? find_queue_approvers(job, *change, verdict)
                                         : find_label_approver(job, *change, verdict, findings);
        return {digest, reviewer,
                reviewer + " set the label `" + verdict.policy.approval_label + "`"};
    } catch (const Error& refusal) {
        const char* ignored = offered.empty() ? "" : "; --approve does not count in a pull request";
        return {digest, "", refusal.what() + std::string(ignored)};
    }
}

}  // namespace specgate::inline gate
