#include "cli/change_report.h"

#include <fmt/core.h>

namespace specgate {
namespace {

constexpr size_t max_dropped_checks = 10;

ReportEntry entry_of(const SpecChange& change) {
    ReportEntry entry{"spec", {change.operation + ": " + change.message, position_of(change)}};
    for (const std::string& id : change.dropped_checks) {
        if (entry.details.size() == max_dropped_checks) {
            entry.details.push_back(
                {fmt::format("and {} more; --format json has all",
                             change.dropped_checks.size() - max_dropped_checks)});
            break;
        }
        entry.details.push_back({"no longer checked: " + id});
    }
    return entry;
}

}  // namespace

ChangeCounts count_changes(const std::vector<SpecChange>& changes, const Policy& /*policy*/) {
    return {changes.size()};
}

std::vector<ReportEntry> entries_of(const std::vector<SpecChange>& changes,
                                    const Policy& /*policy*/) {
    std::vector<ReportEntry> entries;
    for (const SpecChange& change : changes) {
        entries.push_back(entry_of(change));
    }
    return entries;
}

}  // namespace specgate
