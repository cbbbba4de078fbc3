#include "cli/reports/audit_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "cli/reports/behaviour_report.h"
#include "cli/reports/loosening_report.h"
#include "gate/audit/audit_file.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

constexpr size_t max_loosenings = 20;
constexpr size_t max_behaviours = 5;
constexpr size_t max_notes = 3;

std::string audit_summary(const Audit& audit) {
    size_t uncovered = 0;
    size_t covered = 0;
    size_t behaviours = 0;
    size_t loosening_commits = 0;
    size_t unknown_commits = 0;
    for (const AuditedCommit& audited : audit.commits) {
        const size_t count = count_uncovered(audited);
        uncovered += count;
        covered += audited.report.loosenings.size() - count;
        behaviours += audited.report.changed_expectations.size();
        loosening_commits += count > 0 ? 1 : 0;
        unknown_commits += audited.report.unknowns.empty() ? 0 : 1;
    }
    std::vector<std::string> others;
    if (covered > 0) {
        others.push_back(count_of(covered, "covered loosening"));
    }
    if (behaviours > 0) {
        others.push_back(count_of(behaviours, "changed behaviour"));
    }
    if (unknown_commits > 0) {
        others.push_back(count_of(unknown_commits, "commit") + " not fully read");
    }
    const std::string commits = count_of(audit.commits.size(), "commit");
    const std::string found = uncovered == 0
                                  ? "nothing found in " + commits
                                  : fmt::format("{} in {} of {}", count_of(uncovered, "loosening"),
                                                loosening_commits, commits);
    return found + (others.empty() ? "" : " (" + join(others, ", ") + ")");
}

std::string commit_label(const AuditedCommit& audited) {
    if (count_uncovered(audited) > 0) {
        return "loosened";
    }
    if (!audited.report.unknowns.empty()) {
        return "unknown";
    }
    if (!audited.report.loosenings.empty()) {
        return "covered";
    }
    return audited.report.changed_expectations.empty() ? "clean" : "changed";
}

void add_remainder(size_t count, size_t limit, const char* noun, ReportEntry& entry) {
    if (count > limit) {
        entry.details.push_back(
            {"and " + count_of(count - limit, noun) + "; --format json has all"});
    }
}

void add_changed_behaviour(const std::vector<ChangedExpectation>& edits, ReportEntry& entry) {
    for (size_t at = 0; at < std::min(edits.size(), max_behaviours); ++at) {
        const ChangedBehaviour behaviour{edits[at]};
        entry.details.push_back({title_of(behaviour).text + "  (changed behaviour)"});
        for (const ReportLine& line : details_of(behaviour)) {
            entry.details.push_back({"  " + line.text});
        }
    }
    add_remainder(edits.size(), max_behaviours, "more changed behaviour", entry);
}

ReportEntry commit_entry(const AuditedCommit& audited) {
    const LooseningReport& report = audited.report;
    ReportEntry entry{commit_label(audited),
                      {fmt::format("{}  assertions {} -> {}  {}", short_id_of(audited.commit),
                                   report.assertions.before, report.assertions.after,
                                   abbreviate(audited.commit.subject, 72))}};
    for (const std::string& reason : report.unknowns) {
        entry.details.push_back({reason});
    }
    for (size_t at = 0; at < std::min(report.loosenings.size(), max_loosenings); ++at) {
        const Loosening& loosening = report.loosenings[at];
        entry.details.push_back(
            {title_of(loosening).text + (loosening.cover.covered ? "  covered" : "")});
        for (const ReportLine& line : details_of(loosening)) {
            entry.details.push_back({"  " + line.text, line.position});
        }
    }
    add_remainder(report.loosenings.size(), max_loosenings, "more loosening", entry);
    add_changed_behaviour(report.changed_expectations, entry);
    for (size_t at = 0; at < std::min(report.notes.size(), max_notes); ++at) {
        entry.details.push_back({"note: " + report.notes[at]});
    }
    add_remainder(report.notes.size(), max_notes, "more note", entry);
    return entry;
}

}  // namespace

std::string short_id_of(const Commit& commit) {
    return commit.id.substr(0, 10);
}

Report report_of(const Audit& audit) {
    Report report{uppercase(result_of(audit)), audit_summary(audit)};
    for (const AuditedCommit& audited : audit.commits) {
        report.entries.push_back(commit_entry(audited));
    }
    return report;
}

}  // namespace specgate::inline cli
