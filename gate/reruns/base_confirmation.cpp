#include "gate/reruns/base_confirmation.h"

#include <algorithm>
#include <utility>

#include "gate/reruns/attempts.h"
#include "gate/reruns/doubtful_failures.h"
#include "gate/reruns/repeater.h"
#include "gate/verdict/buckets.h"
#include "gate/verdict/pairing.h"

namespace specgate::inline gate {
namespace {

std::set<std::string> failed_only_once(const RunRecord& record) {
    std::set<std::string> ids;
    for (const Result& result : record.results) {
        if (has_failed(result) && result.attempts == 1) {
            ids.insert(result.id);
        }
    }
    return ids;
}

}  // namespace

RunRecord BaseConfirmation::rerun_base(const ChosenRun& run,
                                       const std::set<std::string>& ids) const {
    return sides_.with_ignored_files([&] { return run(ids); });
}

void BaseConfirmation::repeat_failures(ChosenRun run, RunRecord& base) {
    sample_ = failures_to_confirm(base);
    if (sample_.empty()) {
        return;
    }
    run = run ? run : sides_.open_base();
    RunRecord again = rerun_base(run, sample_);
    if (is_partial(again) && !is_evidence(again)) {
        again = rerun_base(run, {});
    } else if (is_partial(again)) {
        Confirmation confirmation = confirm_by(again, base, sample_);
        unconfirmed_ = std::move(confirmation.unconfirmed);
        base_again_ = std::exchange(again, std::move(confirmation.confirmed));
    }
    add_attempts(base, again, failed_only_once(base));
}

std::set<std::string> BaseConfirmation::repeated_only_by_head(const RunRecord& base,
                                                              const RunRecord& head_again) const {
    std::set<std::string> ids;
    for (const CheckPair& pair : pair_checks(base_again_, head_again)) {
        if (pair.base == nullptr || pair.head == nullptr || !unconfirmed_.contains(pair.base->id)) {
            continue;
        }
        const Result& first = *std::ranges::find(base.results, pair.base->id, &Result::id);
        const auto was_excused = [&](const Violation& violation) {
            return find_counterpart(violation, first) != nullptr;
        };
        if (std::ranges::any_of(added_violations(*pair.base, *pair.head), was_excused)) {
            ids.insert(first.id);
        }
    }
    return ids;
}

bool BaseConfirmation::fares_as_at_base(const RunRecord& head_again) const {
    const auto is_alike = [&](const CheckPair& pair) {
        const auto& [base, head] = pair;
        return base == nullptr || head == nullptr || !unconfirmed_.contains(base->id) ||
               (base->status == head->status && added_violations(*base, *head).empty());
    };
    return is_evidence(head_again) &&
           std::ranges::all_of(pair_checks(base_again_, head_again), is_alike);
}

void BaseConfirmation::weigh_unconfirmed(const ChosenRun& run_head, BothSides& records) const {
    if (unconfirmed_.empty()) {
        return;
    }
    std::set<std::string> sample;
    std::set<std::string> doubted;
    for (const auto& [base, head] : pair_checks(records.base, records.head)) {
        if (base != nullptr && head != nullptr && sample_.contains(base->id)) {
            sample.insert(head->id);
            if (unconfirmed_.contains(base->id) && has_failed(*head)) {
                doubted.insert(head->id);
            }
        }
    }
    if (doubted.empty()) {
        return;
    }
    RunRecord head_again = run_head ? run_head(doubted) : RunRecord();
    if (is_partial(head_again) && doubted != sample && !fares_as_at_base(head_again)) {
        head_again = run_head(sample);
    }
    if (is_partial(head_again) && is_evidence(head_again)) {
        add_attempts(records.base, base_again_, repeated_only_by_head(records.base, head_again));
    } else {
        add_attempts(records.base, rerun_base(sides_.open_base(), {}), unconfirmed_);
    }
}

}  // namespace specgate::inline gate
