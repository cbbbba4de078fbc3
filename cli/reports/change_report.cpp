#include "cli/reports/change_report.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "gate/verdict/verdict.h"
#include "specs/diff/spec_diff.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

constexpr size_t max_listed = 5;
constexpr size_t max_witness_length = 300;
constexpr size_t max_harmless_in_verdict = 20;

// Without repeats, in the group's order.
std::vector<std::string> each_of(const ChangeGroup& group, std::string SpecChange::*field) {
    std::vector<std::string> texts;
    std::set<std::string> seen;
    for (const SpecChange* change : group) {
        if (seen.insert(change->*field).second) {
            texts.push_back(change->*field);
        }
    }
    return texts;
}

std::string shortlist(std::vector<std::string> items) {
    const size_t count = items.size();
    items.resize(std::min(count, max_listed));
    return join(items, ", ") +
           (count > max_listed ? fmt::format(" and {} more", count - max_listed) : "");
}

bool is_harmless(const ChangeGroup& group) {
    return !group.front()->breaking && !group.front()->loosens_tests;
}

std::string effects_of(const ChangeGroup& group) {
    if (!std::ranges::any_of(group, &SpecChange::loosens_tests)) {
        return "breaks clients";
    }
    return std::ranges::any_of(group, &SpecChange::breaking) ? "breaks clients and loosens tests"
                                                             : "loosens tests";
}

std::string lines_of(const SpecChange& change) {
    if (change.old_position.file.empty() || change.new_position.file.empty()) {
        return "";
    }
    return fmt::format("; old {}, new {}", to_string(change.old_position),
                       to_string(change.new_position));
}

std::string describe(const Witness& witness) {
    return fmt::format("{}{}: {}{}", witness.is_accepted_by_new ? "now accepted" : "now refused",
                       witness.pointer.empty() ? "" : " at " + witness.pointer,
                       abbreviate(witness.json, max_witness_length),
                       witness.refusal.empty()
                           ? ""
                           : fmt::format("  ({}{})", witness.is_accepted_by_new ? "before: " : "",
                                         witness.refusal));
}

void add_checks(const ChangeGroup& group, std::vector<std::string> SpecChange::*checks,
                const std::string& lead, ReportEntry& entry) {
    size_t count = 0;
    for (const SpecChange* change : group) {
        for (const std::string& id : change->*checks) {
            if (++count <= max_listed) {
                entry.details.push_back({lead + id});
            }
        }
    }
    if (count > max_listed) {
        entry.details.push_back(
            {fmt::format("and {} more; --format json has all", count - max_listed)});
    }
}

ReportEntry group_entry(const ChangeGroup& group, const std::string& label) {
    const SpecChange& first = *group.front();
    const std::vector<std::string> operations = each_of(group, &SpecChange::operation);
    const bool is_shared = group.size() > 1 || first.operation.empty();
    ReportEntry entry{
        label,
        {is_shared ? first.summary : first.operation + ": " + first.message, position_of(first)}};
    if (!is_harmless(group)) {
        entry.details.push_back(
            {fmt::format("{} ({}){}", effects_of(group),
                         join(each_of(group, &SpecChange::rule), ", "), lines_of(first))});
    }
    if (group.size() > 1) {
        entry.details.push_back({"in " + shortlist(operations)});
    }
    const auto witnessed = std::ranges::find_if(
        group, [](const SpecChange* change) { return change->witness.has_value(); });
    if (witnessed != group.end()) {
        entry.details.push_back({describe(*(*witnessed)->witness)});
    }
    add_checks(group, &SpecChange::excused_checks, "excuses ", entry);
    add_checks(group, &SpecChange::dropped_checks, "no longer checked: ", entry);
    return entry;
}

std::string diff_summary(const SpecDiff& diff) {
    const ChangeCounts counts = count_changes(diff.changes);
    const std::string prose = diff.prose_changes == 0
                                  ? ""
                                  : fmt::format(" ({} to descriptions or examples, not listed)",
                                                count_of(diff.prose_changes, "edit"));
    if (counts.all == 0) {
        return "no change in meaning" + prose;
    }
    return fmt::format("{}: {} breaking, {} loosening the tests{}", count_of(counts.all, "change"),
                       counts.breaking, counts.loosening, prose);
}

}  // namespace

std::vector<ReportEntry> entries_of(const std::vector<SpecChange>& changes, const Policy& policy) {
    std::vector<ReportEntry> entries;
    size_t harmless = 0;
    for (const ChangeGroup& group : group_changes(changes, policy)) {
        if (is_harmless(group) && ++harmless > max_harmless_in_verdict) {
            continue;
        }
        const SpecChange& first = *group.front();
        ReportEntry& entry = entries.emplace_back(group_entry(group, "spec"));
        entry.section = is_harmless(group) ? Section::rest : Section::to_weigh;
        if (blocks(first, policy)) {
            entry.section = Section::blocking;
            entry.details.push_back(
                {first.breaking && policy.breaking_blocks
                     ? "It blocks, since the policy is `breaking: block`."
                     : "It blocks, since the policy is `spec_loosening: approval`."});
        } else if (first.approved) {
            entry.details.push_back({"A reviewer has approved it."});
        }
    }
    if (harmless > max_harmless_in_verdict) {
        entries.push_back({"spec",
                           {fmt::format("and {} more that are harmless; `specgate diff` lists all",
                                        harmless - max_harmless_in_verdict)},
                           {},
                           Section::rest});
    }
    return entries;
}

Report report_of(const SpecDiff& diff) {
    const bool breaks = std::ranges::any_of(diff.changes, &SpecChange::breaking);
    Report report{breaks ? "BREAKING" : "COMPATIBLE", diff_summary(diff)};
    for (const ChangeGroup& group : group_changes(diff.changes, {})) {
        const char* otherwise = is_harmless(group) ? "harmless" : "loosens";
        report.entries.push_back(
            group_entry(group, group.front()->breaking ? "breaking" : otherwise));
    }
    return report;
}

}  // namespace specgate::inline cli
