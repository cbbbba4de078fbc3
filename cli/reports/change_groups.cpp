// Gathers the changes that one edit of the spec made to several operations.
#include <algorithm>
#include <map>
#include <tuple>

#include "cli/reports/change_report.h"
#include "gate/verdict/verdict.h"

namespace specgate::inline cli {
namespace {

auto gravity_of(const SpecChange& change, const Policy& policy) {
    return std::tuple(blocks(change, policy), !change.excused_checks.empty(), change.breaking,
                      change.loosens_tests);
}

// Operations share their security without sharing a line, and may share a line in minified JSON.
std::string key_of(const SpecChange& change) {
    if (change.rule.starts_with("security-")) {
        return change.summary;
    }
    const bool is_shared = !change.summary.empty() && !change.rule.starts_with("operation-") &&
                           !change.rule.starts_with("webhook-");
    return (is_shared ? change.summary : change.operation + '\n' + change.message) + '\n' +
           to_string(position_of(change));
}

}  // namespace

std::vector<ChangeGroup> group_changes(const std::vector<SpecChange>& changes,
                                       const Policy& policy) {
    std::vector<ChangeGroup> groups;
    std::map<std::string, size_t> places;
    for (const SpecChange& change : changes) {
        const auto [place, is_new] = places.emplace(key_of(change), groups.size());
        (is_new ? groups.emplace_back() : groups[place->second]).push_back(&change);
    }
    const auto is_graver = [&](const SpecChange* first, const SpecChange* second) {
        return gravity_of(*first, policy) > gravity_of(*second, policy);
    };
    for (ChangeGroup& group : groups) {
        std::stable_sort(group.begin(), group.end(), is_graver);
    }
    std::stable_sort(groups.begin(), groups.end(),
                     [&](const ChangeGroup& first, const ChangeGroup& second) {
                         return is_graver(first.front(), second.front());
                     });
    return groups;
}

ChangeCounts count_changes(const std::vector<SpecChange>& changes) {
    ChangeCounts counts;
    for (const ChangeGroup& group : group_changes(changes, {})) {
        ++counts.all;
        counts.breaking += std::ranges::any_of(group, &SpecChange::breaking) ? 1 : 0;
        counts.loosening += std::ranges::any_of(group, &SpecChange::loosens_tests) ? 1 : 0;
    }
    return counts;
}

}  // namespace specgate::inline cli
