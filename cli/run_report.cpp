// What people are told about one run.
#include <algorithm>

#include <fmt/core.h>

#include "cli/report.h"
#include "runner/run_record.h"
#include "support/text.h"

namespace specgate {

std::vector<ReportLine> violation_lines(const Result& result) {
    constexpr size_t max_shown = 10;
    std::vector<ReportLine> lines;
    for (const Violation& violation : result.violations) {
        if (lines.size() == max_shown) {
            lines.push_back({fmt::format("and {} more; --format json has all",
                                         result.violations.size() - max_shown)});
            break;
        }
        const std::string share =
            violation.times < result.attempts
                ? fmt::format(" ({} of {} attempts)", violation.times, result.attempts)
                : "";
        lines.push_back({(violation.message.empty() ? violation.id : violation.message) + share,
                         violation.position});
    }
    return lines;
}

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
    Report report{count(Status::failed) > 0 ? "FAILED" : "PASSED",
                  fmt::format("{}: {} passed, {} failed, {} skipped",
                              count_of(record.results.size(), "check"), count(Status::passed),
                              count(Status::failed), count(Status::skipped))};
    if (!inconclusive.empty()) {
        report.outcome = "INCONCLUSIVE";
        report.entries.push_back(entry_of("unknown", inconclusive));
    }
    if (!record.sources.front().inconclusive.empty()) {
        return report;
    }
    for (const Result& result : record.results) {
        if (has_failed(result)) {
            report.entries.push_back({"failed", {result.id}, violation_lines(result)});
            report.entries.back().details.push_back({result.curl});
        }
    }
    for (const Result& result : record.results) {
        if (!has_failed(result) && !result.note.empty()) {
            report.entries.push_back({result.status == Status::skipped ? "skipped" : "unchecked",
                                      {result.id},
                                      {{result.note}}});
        }
    }
    for (const std::string& operation : unproven_operations(record)) {
        report.entries.push_back({"unproven", {operation}});
    }
    if (count(Status::failed) > 0) {
        report.entries.push_back(
            {"note",
             {"to repeat a request, set URL=" + url + " and the variables of its headers"}});
    }
    return report;
}

}  // namespace specgate
