// Repeats base's failures, since one that was only a flake must not excuse a steady one of head's.
//
// Only a sample is repeated. A failure that does not show again was a flake, or needs what other
// checks leave behind. Head tells which, at far less cost than a whole run: it runs those checks
// alone, and then, if one comes out otherwise than at base, the same sample as base.
#pragma once

#include <set>
#include <string>

#include "gate/reruns/reruns.h"

namespace specgate::inline gate {

class BaseConfirmation {
public:
    explicit BaseConfirmation(const SidesToRun& sides) : sides_(sides) {}

    // To be called before head is set up, which may migrate the database. Without `run`, base is
    // set up first.
    void repeat_failures(ChosenRun run, RunRecord& base);

    // Counts a failure that base did not repeat as a flake, if head does repeat it. `run_head` is
    // unset for a head that was recorded.
    void weigh_unconfirmed(const ChosenRun& run_head, BothSides& records) const;

private:
    RunRecord rerun_base(const ChosenRun& run, const std::set<std::string>& ids) const;
    std::set<std::string> repeated_only_by_head(const RunRecord& base,
                                                const RunRecord& head_again) const;
    bool fares_as_at_base(const RunRecord& head_again) const;

    const SidesToRun& sides_;
    std::set<std::string> sample_;
    RunRecord base_again_;
    std::set<std::string> unconfirmed_;
};

}  // namespace specgate::inline gate
