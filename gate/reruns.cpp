#include "gate/reruns.h"

#include <algorithm>
#include <optional>
#include <set>

#include "gate/buckets.h"
#include "gate/pairing.h"

namespace specgate {
namespace {

using Ids = std::set<std::string>;

bool is_evidence(const RunRecord& record) {
    return std::ranges::all_of(record.sources, &std::string::empty, &Source::inconclusive);
}

// Only the checks in question count: a rerun is no second chance for the others to fail.
void add_attempts(RunRecord& record, const RunRecord& again, const Ids& ids) {
    if (!is_evidence(again)) {
        return;
    }
    for (const auto& [first, repeated] : pair_checks(record, again)) {
        if (first != nullptr && repeated != nullptr && ids.contains(first->id)) {
            add_attempt(record.results[static_cast<size_t>(first - record.results.data())],
                        *repeated);
        }
    }
}

using Rule = bool (*)(const Result& base, const Result& head);

// The ids, on one side, of the checks that fail at head and meet the rule.
Ids select(const BothSides& sides, const Result* CheckPair::*side, Rule rule) {
    Ids ids;
    const Result absent;
    for (const CheckPair& pair : pair_checks(sides.base, sides.head)) {
        if (pair.head != nullptr && pair.*side != nullptr && has_failed(*pair.head) &&
            rule(pair.base != nullptr ? *pair.base : absent, *pair.head)) {
            ids.insert((pair.*side)->id);
        }
    }
    return ids;
}

bool is_new(const Result& base, const Result& head) {
    return !added_violations(base, head).empty();
}

bool is_common(const Result& base, const Result& head) {
    return has_failed(base) && !is_new(base, head);
}

// Base shows it only at times, and head so far every time.
bool may_have_settled(const Result& base, const Result& head) {
    return std::ranges::any_of(head.violations, [&](const Violation& violation) {
        const Violation* known = find_counterpart(violation, base);
        return known != nullptr && known->times < base.attempts && violation.times == head.attempts;
    });
}

bool is_new_flake(const Result& base, const Result& head) {
    const std::vector<Violation> added = added_violations(base, head);
    return !added.empty() && std::ranges::all_of(added, [&](const Violation& violation) {
        return violation.times < head.attempts;
    });
}

BothSides run_head(RunRecord base, const std::optional<RunRecord>& base_again, const Run& run) {
    BothSides sides{std::move(base), run()};
    if (!is_evidence(sides.base) || !is_evidence(sides.head)) {
        return sides;
    }
    const Ids new_failures = select(sides, &CheckPair::head, is_new);
    if (base_again) {
        add_attempts(sides.base, *base_again, select(sides, &CheckPair::base, is_common));
    }
    for (int attempt = 2; attempt <= attempts_for_steady_failure; ++attempt) {
        Ids ids = select(sides, &CheckPair::head, may_have_settled);
        if (attempt <= attempts_for_new_failure) {
            ids.insert(new_failures.begin(), new_failures.end());
        }
        if (ids.empty()) {
            break;
        }
        add_attempts(sides.head, run(), ids);
    }
    return sides;
}

}  // namespace

BothSides run_both_sides(const OpenSide& open_base, const OpenSide& open_head) {
    // Base's failures are repeated before it is known which of them head shares: afterwards,
    // head's set-up may have migrated the database.
    Run run = open_base();
    RunRecord base = run();
    std::optional<RunRecord> base_again;
    if (is_evidence(base) && std::ranges::any_of(base.results, has_failed)) {
        base_again = run();
    }
    run = nullptr;

    BothSides sides = run_head(std::move(base), base_again, open_head());

    // A flake is not this change's fault if base has it too.
    if (const Ids flakes = select(sides, &CheckPair::base, is_new_flake); !flakes.empty()) {
        run = open_base();
        for (int attempt = 2; attempt <= attempts_for_new_failure; ++attempt) {
            add_attempts(sides.base, run(), flakes);
        }
    }
    return sides;
}

BothSides run_against_record(RunRecord base, const OpenSide& open_head) {
    return run_head(std::move(base), std::nullopt, open_head());
}

}  // namespace specgate
