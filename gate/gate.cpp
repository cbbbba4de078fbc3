#include "gate/gate.h"

#include <algorithm>

#include "gate/approval/approval.h"
#include "gate/runs/run_checks.h"
#include "gate/sources/source_checks.h"
#include "gate/verdict/quotations.h"
#include "gate/verdict/saved_files.h"
#include "repository/base/find_base.h"
#include "repository/git/submodules.h"

namespace specgate::inline gate {
namespace {

std::vector<DepartedTest> read_change(const Change& change, const GatePlan& plan,
                                      Verdict& verdict) {
    verdict.policy = plan.policy;
    verdict.notes = plan.notes;
    std::ranges::move(check_submodules(change), std::back_inserter(verdict.notes));
    return check_sources(change, plan, verdict);
}

// The source is read before any command runs, since a build may write into the tree.
BothSides examine(const Change& change, const GateRequest& request, const LiveOptions& options,
                  Verdict& verdict) {
    const GatePlan plan = plan_gate(change);
    const std::vector<DepartedTest> departed = read_change(change, plan, verdict);
    BothSides records = check_runs(change, plan, options, departed, verdict);
    settle_approval(request.approved_digest, &change, verdict);
    settle_quotations(change, plan, verdict);
    return records;
}

Revisions staged_revisions(const Repository& repository, const std::string& target) {
    const std::string staged = repository.staged_tree();
    if (!target.empty()) {
        const std::string commit = repository.resolve(choose_base(repository, target).revision);
        return {commit, repository.merge_base(commit), staged};
    }
    const std::optional<std::string> head = repository.find_commit("HEAD");
    const std::string base = head ? *head : repository.empty_tree();
    return {base, base, staged};
}

// What a merge in progress brings along was judged where it came from.
void leave_out_merged(const Change& change, const std::string& merged, Verdict& verdict) {
    const Change other(change.repository, Revisions{merged, merged, change.head_revision});
    Verdict against_other;
    read_change(other, plan_gate(other), against_other);
    keep_shared(verdict.loosenings, against_other.loosenings);
    std::erase_if(verdict.spec_changes, [&](const SpecChange& own) {
        return std::ranges::none_of(against_other.spec_changes, [&](const SpecChange& theirs) {
            return own.rule == theirs.rule && own.operation == theirs.operation;
        });
    });
}

}  // namespace

Verdict run_gate(const GateRequest& request, const LiveOptions& options) {
    Verdict verdict;
    try {
        withdraw_verdict();
        const Repository repository;
        clear_abandoned_worktrees(repository);
        std::optional<BothSides> records;
        try {
            const ChosenBase base = choose_base(repository, request.target);
            records = examine(Change(repository, base.revision), request, options, verdict);
            if (!base.note.empty()) {
                verdict.notes.push_back(base.note);
            }
        } catch (const Error& error) {
            verdict.inconclusive.emplace_back(error.what());
        }
        save_verdict(repository.root(), verdict, records);
    } catch (const Error& error) {
        verdict.inconclusive.emplace_back(error.what());
    }
    return verdict;
}

Verdict run_staged_gate(const GateRequest& request) {
    Verdict verdict;
    try {
        const Repository repository;
        const Change change(repository, staged_revisions(repository, request.target));
        const GatePlan plan = plan_gate(change);
        read_change(change, plan, verdict);
        const std::optional<std::string> merged = repository.find_commit("MERGE_HEAD");
        if (merged && request.target.empty()) {
            leave_out_merged(change, *merged, verdict);
        }
        settle_approval(request.approved_digest, &change, verdict);
        settle_quotations(change, plan, verdict);
        verdict.notes.emplace_back("only the staged files were read; nothing was run");
    } catch (const Error& error) {
        verdict.inconclusive.emplace_back(error.what());
    }
    return verdict;
}

}  // namespace specgate::inline gate
