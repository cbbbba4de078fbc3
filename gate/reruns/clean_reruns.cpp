#include "gate/reruns/clean_reruns.h"

#include <algorithm>

#include "gate/reruns/attempts.h"
#include "gate/verdict/buckets.h"
#include "gate/verdict/changed_failure.h"
#include "gate/verdict/pairing.h"

namespace specgate::inline gate {
namespace {

using Ids = std::set<std::string>;

Ids flaky_at_head_alone(const BothSides& records) {
    Ids ids;
    for (const auto& [base, head] : pair_checks(records.base, records.head)) {
        if (head != nullptr && head->status == Status::flaky &&
            (base == nullptr || !has_failed(*base))) {
            ids.insert(head->id);
        }
    }
    return ids;
}

// Those of `ids` that have failed in every attempt of `clean`.
std::vector<CheckPair> steady_failures(const Ids& ids, const RunRecord& head,
                                       const RunRecord& clean) {
    std::vector<CheckPair> pairs = pair_attempts(head, clean);
    std::erase_if(pairs, [&](const CheckPair& pair) {
        return pair.base == nullptr || pair.head == nullptr || !ids.contains(pair.base->id) ||
               pair.head->status != Status::failed;
    });
    return pairs;
}

// A clean checkout may lack what an earlier suite has built, which says nothing about the flake.
bool is_another_failure(Result first, const Result& clean) {
    first.status = Status::failed;
    return fails_in_another_way(clean, first);
}

}  // namespace

void retry_flakes_in_clean_checkouts(const SidesToRun& sides, BothSides& records) {
    if (std::ranges::count(records.head.results, Status::flaky, &Result::status) == 0) {
        return;
    }
    const Ids ids = flaky_at_head_alone(records);
    std::optional<RunRecord> clean = ids.empty() ? std::nullopt : sides.run_clean_head(ids);
    if (!clean || !is_evidence(*clean)) {
        return;
    }
    std::vector<CheckPair> steady = steady_failures(ids, records.head, *clean);
    for (int attempt = 2; attempt <= attempts_for_new_failure && !steady.empty(); ++attempt) {
        Ids own_ids;
        for (const CheckPair& pair : steady) {
            own_ids.insert(pair.head->id);
        }
        add_attempts(*clean, sides.run_clean_head(own_ids).value(), own_ids);
        steady = steady_failures(ids, records.head, *clean);
    }
    for (const auto& [flaky, failed] : steady) {
        Result& result = *std::ranges::find(records.head.results, flaky->id, &Result::id);
        if (is_another_failure(result, *failed)) {
            continue;
        }
        result.status = Status::failed;
        result.attempts = failed->attempts;
        result.violations = failed->violations;
        result.signatures = failed->signatures;
        result.note = "fails in every clean checkout, and passes once a run has left its files";
    }
}

}  // namespace specgate::inline gate
