#include "gate/verdict/faulty_runs.h"

#include <fmt/format.h>

#include "gate/verdict/buckets.h"
#include "gate/verdict/pairing.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

// Empty for a run that came to its end.
const std::string& mishap_of(const Source& source) {
    return source.inconclusive.empty() ? source.aborted : source.inconclusive;
}

// What head's results for one source come to, without base's.
struct Tally {
    size_t failed = 0;
    size_t passed = 0;
    size_t skipped_tests = 0;
    std::set<std::string> refusing;  // The operations that declined a valid request.
    std::set<std::string> accepting;
};

Tally tally_of(const RunRecord& head, const std::string& source,
               const std::set<const Result*>& judged) {
    Tally tally;
    for (const Result& result : head.results) {
        if (result.source != source) {
            continue;
        }
        tally.failed += has_failed(result) && !judged.contains(&result) ? 1 : 0;
        tally.passed += result.status == Status::passed && !result.expects_refusal ? 1 : 0;
        tally.skipped_tests += result.status == Status::skipped && result.is_suite_test ? 1 : 0;
        if (was_accepted(result)) {
            tally.accepting.insert(result.operation);
        } else if (was_refused(result) && !result.expects_refusal && result.pending.empty()) {
            tally.refusing.insert(result.operation);
        }
    }
    return tally;
}

// Why head cannot pass on its own; empty if it can. A broken main is mended once, so a few refusals
// and skips are let be. A faulty checkout is the same for every change, so there none is.
std::string find_shortfall(const Tally& tally, const Source& base) {
    if (tally.failed > 0) {
        return count_of(tally.failed, "failure");
    }
    for (const std::string& operation : tally.refusing) {
        if (!base.doubt.empty() || !tally.accepting.contains(operation)) {
            return operation + " refuses a valid request";
        }
    }
    if (tally.skipped_tests > (base.doubt.empty() ? tally.passed : 0)) {
        return count_of(tally.skipped_tests, "skipped test");
    }
    return tally.passed == 0 ? "nothing succeeded" : "";
}

// Base was cut short, so only the checks that it got through are compared. Returns those of head's
// results that have a finding.
std::set<const Result*> compare_in_part(const Source& source, const RunRecord& base,
                                        const RunRecord& head, const Policy& policy,
                                        RunComparison& found) {
    std::set<const Result*> judged;
    for (const auto& [before, after] : pair_checks(base, head)) {
        if (before == nullptr || after == nullptr || before->source != source.name ||
            before->status == Status::skipped) {
            continue;
        }
        if (auto finding = classify(*before, *after, policy)) {
            judged.insert(after);
            found.findings.push_back(std::move(*finding));
        }
    }
    return judged;
}

// A head that needs no excuse passes, or a broken main could not be repaired.
void weigh_faulty_base(const Source& source, const RunRecord& base, const RunRecord& head,
                       const Policy& policy, RunComparison& found) {
    const std::set<const Result*> judged = source.inconclusive.empty() && source.doubt.empty()
                                               ? compare_in_part(source, base, head, policy, found)
                                               : std::set<const Result*>();
    const std::string shortfall = find_shortfall(tally_of(head, source.name, judged), source);
    const std::string reason(trim(mishap_of(source) + "\n" + source.doubt));
    if (shortfall.empty()) {
        found.notes.push_back(fmt::format(
            "{}head is {}, but vanished and newly refused checks went unchecked, since at base, {}",
            prefix_for(source),
            tally_of(head, source.name, {}).failed == 0 ? "fully green" : "otherwise green",
            reason));
    } else {
        found.inconclusive.push_back(fmt::format("{}head is not fully green ({}), and at base, {}",
                                                 prefix_for(source), shortfall, reason));
    }
}

}  // namespace

std::string prefix_for(const Source& source) {
    return source.name.empty() ? "" : source.name + ": ";
}

FaultyRuns find_faulty_runs(const RunRecord& base, const RunRecord& head, const Policy& policy) {
    RunComparison found;
    std::set<std::string> unusable;
    for (const Source& source : head.sources) {
        // The failures of a run that was aborted still count.
        const std::string& reason = mishap_of(source);
        if (!reason.empty()) {
            found.inconclusive.push_back(fmt::format("{}at head, {}", prefix_for(source), reason));
        }
        if (!source.inconclusive.empty()) {
            unusable.insert(source.name);
        }
    }
    for (const Source& source : base.sources) {
        const bool is_faulty = !mishap_of(source).empty() || !source.doubt.empty();
        if (is_faulty && unusable.insert(source.name).second) {
            weigh_faulty_base(source, base, head, policy, found);
        }
    }
    return {std::move(found), std::move(unusable)};
}

}  // namespace specgate::inline gate
