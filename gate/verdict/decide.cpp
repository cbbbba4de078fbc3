#include "gate/verdict/decide.h"

#include <algorithm>

#include "gate/verdict/compare.h"
#include "gate/verdict/listing.h"
#include "gate/verdict/pending_marks.h"
#include "runner/records/evidence.h"
#include "support/lists.h"

namespace specgate::inline gate {
namespace {

Verdict verdict_on_sources(const SourceEvidence& sources, const Policy& policy) {
    Verdict verdict{.policy = policy,
                    .findings = sources.drifted_fixtures,
                    .loosenings = sources.tests.loosenings,
                    .changed_behaviour = sources.changed_behaviour,
                    .spec_changes = sources.spec_changes,
                    .stale_specs = sources.stale_specs,
                    .blind_spots = sources.blind_spots,
                    .notes = sources.notes};
    std::ranges::transform(sources.blind_spots, std::back_inserter(verdict.inconclusive),
                           &BlindSpot::reason);
    append(verdict.notes, sources.tests.notes);
    append(policy.loosening_blocks ? verdict.inconclusive : verdict.notes, sources.tests.unknowns);
    return verdict;
}

void add_replay(const ReplayEvidence& replay, Verdict& verdict) {
    std::erase_if(verdict.changed_behaviour, [&](const ChangedBehaviour& behaviour) {
        const TestName& test = behaviour.edit.test;
        return std::ranges::any_of(replay.settled, [&](const TestName& settled) {
            return settled.file == test.file && settled.group == test.group &&
                   settled.name == test.name;
        });
    });
    append(verdict.changed_behaviour, replay.changed_behaviour);
    for (const Loosening& rewritten : replay.rewritten_red_tests) {
        const auto is_same_edit = [&](const Loosening& known) {
            return known.position.file == rewritten.position.file &&
                   blocks(known, verdict.policy) &&
                   (known.position == rewritten.position || known.test == rewritten.test);
        };
        if (std::ranges::none_of(verdict.loosenings, is_same_edit)) {
            verdict.loosenings.push_back(rewritten);
        }
    }
    verdict.unreplayed = replay.unreplayed;
    append(verdict.notes, replay.notes);
}

Verdict with_runs(Verdict verdict, const RunEvidence& runs) {
    const auto& [base, head] = runs.records;
    const auto skipped = std::ranges::count(head.results, Status::skipped, &Result::status);
    verdict.checks_run = head.results.size() - static_cast<size_t>(skipped);
    RunComparison comparison = compare_runs(base, head, verdict.policy);
    append(verdict.findings, std::move(comparison.findings));
    append(verdict.inconclusive, std::move(comparison.inconclusive));
    append(verdict.notes, runs.notes);
    append(verdict.notes, std::move(comparison.notes));
    std::ranges::sort(verdict.findings, {}, [](const Finding& finding) -> const std::string& {
        return finding.result.id;
    });

    add_replay(runs.replay, verdict);
    withdraw_false_cover(runs.false_removals, verdict);
    list_dropped_checks(comparison.dropped, verdict.spec_changes);
    explain_excused_checks(verdict.findings, verdict.spec_changes);
    append(verdict.loosenings, find_needless_marks(verdict.spec_changes, runs.records));
    if (verdict.inconclusive.empty()) {
        verdict.unproven = unproven_operations(head);
        verdict.held_back = held_back_operations(head);
        verdict.unproven_causes = unproven_causes(head);
    }
    return verdict;
}

// A spec that follows the code would excuse whatever the code does.
void refuse_unseen_excuses(const std::vector<std::string>& unseen_apis,
                           std::vector<Finding>& findings) {
    for (Finding& finding : findings) {
        if (finding.bucket == Bucket::excused &&
            std::ranges::count(unseen_apis, finding.result.source) > 0) {
            finding.blocks = true;
            finding.reason +=
                "\nthat spec is in no diff; restore the behaviour, commit the spec, or get "
                "approval";
        }
    }
}

}  // namespace

Verdict decide(const GateEvidence& evidence, const Policy& policy) {
    Verdict verdict = verdict_on_sources(evidence.sources, policy);
    append(verdict.inconclusive, evidence.errors);
    if (evidence.runs) {
        verdict = with_runs(std::move(verdict), *evidence.runs);
        refuse_unseen_excuses(evidence.sources.unseen_apis, verdict.findings);
    }
    return verdict;
}

}  // namespace specgate::inline gate
