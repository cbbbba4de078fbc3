// What people are told about one run.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "cli/reports/causes.h"
#include "cli/reports/unproven_entry.h"
#include "runner/records/coverage.h"
#include "support/lists.h"
#include "support/text.h"

namespace specgate::inline cli {

namespace {

// Checks that were skipped, or left partly unchecked, for the same reason share an entry.
void add_notes(const std::vector<Result>& results, Report& report) {
    std::map<std::pair<std::string, std::string>, std::vector<const Result*>> groups;
    for (const Result& result : results) {
        if (!has_failed(result) && !result.note.empty()) {
            groups[{result.status == Status::skipped ? "skipped" : "unchecked", result.note}]
                .push_back(&result);
        }
    }
    for (const auto& [key, group] : groups) {
        ReportEntry entry{
            key.first, {count_of(group.size(), "check") + ": " + key.second}, lines_naming(group)};
        if (!group[0]->excerpt.empty()) {
            entry.details.push_back({"the first was told: " + group[0]->excerpt});
        }
        report.entries.push_back(std::move(entry));
    }
}

// Without the violations that are waived. A check that has no others is left out.
std::vector<Result> unwaived_failures(const RunRecord& record) {
    std::vector<Result> failures;
    for (const Result& result : record.results) {
        if (has_failed(result) && !is_waived(result, record)) {
            erase_waived(failures.emplace_back(result).violations, record.sources.front().waivers);
        }
    }
    return failures;
}

void add_failures(const std::vector<Result>& failures, Report& report) {
    std::vector<Symptom> symptoms;
    symptoms.reserve(failures.size());
    for (const Result& result : failures) {
        symptoms.push_back({.result = &result, .wants_mend = true});
    }
    append(report.entries, entries_by_cause("failed", std::move(symptoms)));
}

void add_waivers(const RunRecord& record, Report& report) {
    for (const Waiver& waiver : record.sources.front().waivers) {
        const std::vector<Waiver> alone{waiver};
        const auto is_covered = [&](const Violation& violation) {
            return find_waiver(alone, violation.id) != nullptr;
        };
        const auto count = std::ranges::count_if(record.results, [&](const Result& result) {
            return std::ranges::any_of(result.violations, is_covered);
        });
        report.entries.push_back(
            {"waived", {count_of(count, "check") + ": " + text_of(waiver), waiver.position}});
    }
}

// A table with a row for each operation.
ReportEntry coverage_entry(const std::vector<Coverage>& operations) {
    size_t width = 0;
    size_t proven = 0;
    size_t seen = 0;
    size_t documented = 0;
    for (const Coverage& coverage : operations) {
        width = std::max(width, coverage.operation.size());
        proven += coverage.is_proven ? 1 : 0;
        seen += coverage.seen.size();
        documented += coverage.seen.size() + coverage.unseen.size();
    }
    ReportEntry entry{"coverage",
                      {fmt::format("{} of {} proven, {} of {} seen", proven,
                                   count_of(operations.size(), "operation"), seen,
                                   count_of(documented, "documented response"))}};
    entry.details.push_back({fmt::format("{:{}}  passed  failed  skipped  responses", "", width)});
    for (const Coverage& coverage : operations) {
        const std::string unseen =
            coverage.unseen.empty() ? "" : " (not " + join(coverage.unseen, " ") + ")";
        entry.details.push_back({fmt::format(
            "{:{}}  {:6}  {:6}  {:7}  {}", coverage.operation, width, coverage.passed,
            coverage.failed, coverage.skipped, trim(join(coverage.seen, " ") + unseen))});
    }
    return entry;
}

}  // namespace

ReportEntry entry_of(const std::string& label, const std::string& text) {
    const std::vector<std::string> lines = split(text, '\n');
    ReportEntry entry{label, {lines[0]}};
    for (size_t index = 1; index < lines.size(); ++index) {
        entry.details.push_back({lines[index]});
    }
    return entry;
}

Report report_of(const RunRecord& record, const std::string& inconclusive, const std::string& url) {
    const auto count = [&](Status status) {
        return std::ranges::count(record.results, status, &Result::status);
    };
    const std::vector<Result> failures = unwaived_failures(record);
    const auto waived = count(Status::failed) - std::ssize(failures);
    Report report{failures.empty() ? "PASSED" : "FAILED",
                  fmt::format("{}: {} passed, {} failed, {} skipped",
                              count_of(record.results.size(), "check"), count(Status::passed),
                              failures.size(), count(Status::skipped))};
    report.summary += waived > 0 ? fmt::format(", {} waived", waived) : "";
    if (!inconclusive.empty()) {
        report.outcome = "INCONCLUSIVE";
        report.entries.push_back(entry_of("unknown", inconclusive));
    }
    if (!record.sources.front().inconclusive.empty()) {
        return report;
    }
    add_failures(failures, report);
    add_waivers(record, report);
    add_notes(record.results, report);
    report.entries.push_back(coverage_entry(coverage_of(record.sources.front(), record.results)));
    std::ranges::transform(unproven_causes(record), std::back_inserter(report.entries),
                           unproven_entry);
    for (const std::string& note : record.sources.front().notes) {
        report.entries.push_back({"note", {note}});
    }
    if (!failures.empty()) {
        report.entries.push_back(
            {"note",
             {"to repeat a request, set URL=" + url + " and the variables of its headers"}});
    }
    return report;
}

}  // namespace specgate::inline cli
