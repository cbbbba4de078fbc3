// What people are told about a verdict.
#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "cli/reports/behaviour_report.h"
#include "cli/reports/causes.h"
#include "cli/reports/change_report.h"
#include "cli/reports/headline.h"
#include "cli/reports/loosening_report.h"
#include "cli/reports/unproven_entry.h"
#include "gate/verdict/verdict.h"
#include "support/lists.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

void add_entry(ReportEntry entry, Section section, Report& report) {
    entry.section = section;
    report.entries.push_back(std::move(entry));
}

ReportEntry approval_entry(const Approval& approval, const Policy& policy) {
    if (!approval.approved_by.empty() || approval.digest.empty()) {
        const std::string digest =
            approval.digest.empty() ? "" : "digest " + approval.digest + ": ";
        return {"approval", {digest + approval.reason}};
    }
    ReportEntry entry{"approval", {"digest " + approval.digest}};
    if (!approval.reason.empty()) {
        entry.details.push_back({"Not approved: " + approval.reason});
    }
    const std::string reviewers =
        policy.reviewers.empty() ? "`policy.reviewers`" : join(policy.reviewers, ", ");
    entry.details.push_back(
        {"A reviewer who accepts these findings runs this again with --approve " +
         approval.digest});
    entry.details.push_back(
        {fmt::format("In a pull request, one of {} sets the label `{}` instead.", reviewers,
                     policy.approval_label)});
    return entry;
}

// The others are many and are not the news. A contract test that is fixed and still fails has
// started to refuse in a way that the spec lacks.
bool is_told_in_full(const Finding& finding) {
    switch (finding.bucket) {
        case Bucket::pre_existing: return false;
        case Bucket::waived: return finding.blocks || finding.approved;
        case Bucket::fixed: return has_failed(finding.result) && !finding.result.case_name.empty();
        default: return true;
    }
}

// For any other failure, the advice would be to make the spec fit a regression.
bool may_mend_spec(const Finding& finding) {
    const Result& result = finding.result;
    return finding.bucket != Bucket::excused && result.expects_refusal &&
           result.response_status / 100 == 4;
}

Section section_of(const Finding& finding) {
    if (finding.blocks) {
        return Section::blocking;
    }
    return is_to_be_weighed(finding.bucket) ? Section::to_weigh : Section::rest;
}

void add_bucket(const Verdict& verdict, Bucket bucket, Report& report) {
    std::map<Section, std::vector<Symptom>> sections;
    for (const Finding* finding : findings_in(verdict, bucket)) {
        if (is_told_in_full(*finding)) {
            sections[section_of(*finding)].push_back(
                {&finding->result, finding->reason, finding->blocks, may_mend_spec(*finding)});
        }
    }
    for (auto& [section, symptoms] : sections) {
        for (ReportEntry& entry : entries_by_cause(bucket_label(bucket), std::move(symptoms))) {
            add_entry(std::move(entry), section, report);
        }
    }
}

void add_waiver_counts(const Verdict& verdict, Report& report) {
    std::map<std::string, size_t> counts;
    for (const Finding* finding : findings_in(verdict, Bucket::waived)) {
        if (!is_told_in_full(*finding)) {
            ++counts[finding->reason];
        }
    }
    for (const auto& [waivers, count] : counts) {
        add_entry({"waived", {count_of(count, "check") + ": " + waivers}}, Section::rest, report);
    }
}

// Each operation gets one line.
void add_names(const Verdict& verdict, Bucket bucket, Report& report) {
    std::vector<const Result*> results;
    for (const Finding* finding : findings_in(verdict, bucket)) {
        if (!is_told_in_full(*finding)) {
            results.push_back(&finding->result);
        }
    }
    for (ReportLine& line : lines_naming(results)) {
        add_entry({bucket_label(bucket), std::move(line)}, Section::rest, report);
    }
}

void add_test_edits(const Verdict& verdict, Report& report) {
    for (const Loosening& loosening : verdict.loosenings) {
        add_entry(entry_of(loosening, verdict.policy),
                  blocks(loosening, verdict.policy) ? Section::blocking : Section::to_weigh,
                  report);
    }
    append(report.entries, entries_of(verdict.changed_behaviour, verdict.policy));
    if (!verdict.unreplayed.empty()) {
        add_entry(unreplayed_entry(verdict.unreplayed), Section::to_weigh, report);
    }
}

void add_unproven(const Verdict& verdict, Report& report) {
    const auto is_new = [&](const std::string& name) { return is_new_operation(name, verdict); };
    for (UnprovenCause cause : verdict.unproven_causes) {
        const auto old =
            std::stable_partition(cause.operations.begin(), cause.operations.end(), is_new);
        const bool has_new = old != cause.operations.begin();
        add_entry(unproven_entry(cause), has_new ? Section::to_weigh : Section::rest, report);
    }
}

// One that is still to be given closes the list of what blocks.
void add_approval(const Verdict& verdict, Report& report) {
    const Approval& approval = verdict.approval;
    const bool is_awaited = !approval.digest.empty() && approval.approved_by.empty();
    if (!approval.digest.empty() || !approval.reason.empty()) {
        add_entry(approval_entry(approval, verdict.policy),
                  is_awaited && outcome_of(verdict) == Outcome::blocked ? Section::blocking
                                                                        : Section::rest,
                  report);
    }
}

}  // namespace

Report report_of(const Verdict& verdict) {
    Report report{uppercase(name_of(outcome_of(verdict))), headline_of(verdict)};
    for (const std::string& reason : verdict.inconclusive) {
        add_entry(entry_of("unknown", reason), Section::unknown, report);
    }
    append(report.entries, entries_of(verdict.spec_changes, verdict.policy));
    for (const Bucket bucket : {Bucket::excused, Bucket::new_failure, Bucket::revealed,
                                Bucket::vanished, Bucket::flaky, Bucket::waived}) {
        add_bucket(verdict, bucket, report);
    }
    add_waiver_counts(verdict, report);
    add_test_edits(verdict, report);
    for (const std::string& message : verdict.stale_specs) {
        add_entry(entry_of("stale", message), Section::to_weigh, report);
    }
    add_approval(verdict, report);
    add_bucket(verdict, Bucket::fixed, report);
    add_names(verdict, Bucket::fixed, report);
    add_names(verdict, Bucket::pre_existing, report);
    add_unproven(verdict, report);
    for (const std::string& note : verdict.notes) {
        add_entry(entry_of("note", note), Section::rest, report);
    }
    std::ranges::stable_sort(report.entries, {}, &ReportEntry::section);
    return report;
}

std::string_view heading_of(Section section) {
    constexpr auto headings = std::to_array<std::string_view>(
        {"", "What blocks", "What could not be told", "To weigh", "Also"});
    return headings.at(static_cast<size_t>(section));
}

}  // namespace specgate::inline cli
