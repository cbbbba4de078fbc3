#include "gate/verdict/verdict.h"

#include <algorithm>

namespace specgate::inline gate {

std::string excuse_for(const Loosening& loosening, const Policy& policy) {
    return loosening.cover.covered && policy.spec_excuses ? "spec" : loosening.excuse;
}

bool blocks(const Loosening& loosening, const Policy& policy) {
    return policy.loosening_blocks && excuse_for(loosening, policy).empty();
}

bool blocks(const ChangedBehaviour& behaviour, const Policy& policy) {
    if (behaviour.approved || policy.changed_behaviour == BehaviourPolicy::report) {
        return false;
    }
    const bool is_in_spec = policy.spec_excuses && !behaviour.accounts.empty();
    return policy.changed_behaviour == BehaviourPolicy::approval ||
           (!behaviour.edit.operations.empty() && !is_in_spec && !behaviour.was_red);
}

bool blocks(const SpecChange& change, const Policy& policy) {
    return !change.approved && ((change.breaking && policy.breaking_blocks) ||
                                (change.loosens_tests && policy.spec_loosening_needs_approval));
}

Outcome outcome_of(const Verdict& verdict) {
    const auto is_blocking = [&](const auto& found) { return blocks(found, verdict.policy); };
    if (std::ranges::any_of(verdict.findings, &Finding::blocks) ||
        std::ranges::any_of(verdict.loosenings, is_blocking) ||
        std::ranges::any_of(verdict.changed_behaviour, is_blocking) ||
        std::ranges::any_of(verdict.spec_changes, is_blocking)) {
        return Outcome::blocked;
    }
    return verdict.inconclusive.empty() ? Outcome::pass : Outcome::inconclusive;
}

std::vector<const Finding*> findings_in(const Verdict& verdict, Bucket bucket) {
    std::vector<const Finding*> findings;
    for (const Finding& finding : verdict.findings) {
        if (finding.bucket == bucket) {
            findings.push_back(&finding);
        }
    }
    return findings;
}

std::string_view name_of(Outcome outcome) {
    constexpr auto names = std::to_array<std::string_view>({"pass", "blocked", "inconclusive"});
    return names.at(static_cast<size_t>(outcome));
}

std::string_view name_of(Bucket bucket) {
    constexpr auto names = std::to_array<std::string_view>(
        {"new", "pre_existing", "fixed", "excused", "revealed", "vanished", "flaky", "waived"});
    return names.at(static_cast<size_t>(bucket));
}

}  // namespace specgate::inline gate
