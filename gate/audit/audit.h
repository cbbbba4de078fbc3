// Finds the loosenings in past commits, without a checkout and without running anything.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gate/verdict/verdict.h"
#include "loosening/finding/api_change.h"
#include "loosening/finding/report.h"
#include "repository/git/commits.h"

namespace specgate::inline gate {

struct AuditedCommit {
    Commit commit;
    LooseningReport report;
};

struct Audit {
    std::vector<AuditedCommit> commits;  // The newest first.
};

// `count_commit` is called from several threads. Throws an Error if no commits can be listed.
Audit run_audit(const CommitChoice& choice,
                const std::function<void(size_t done, size_t total)>& count_commit);

size_t count_uncovered(const AuditedCommit& audited);

// As the gate would have it under the default policy.
Outcome outcome_of(const Audit& audit);

}  // namespace specgate::inline gate
