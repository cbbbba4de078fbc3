// What people are told about a verdict.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "cli/reports/behaviour_report.h"
#include "cli/reports/causes.h"
#include "cli/reports/change_report.h"
#include "cli/reports/loosening_report.h"
#include "cli/reports/unproven_entry.h"
#include "gate/verdict/verdict.h"
#include "support/lists.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

std::string bucket_label(Bucket bucket) {
    return replace_all(std::string(name_of(bucket)), "_", "-");
}

std::string verdict_summary(const Verdict& verdict) {
    std::vector<std::string> blocking;
    std::vector<std::string> others;
    for (const Bucket bucket : all_buckets) {
        const auto findings = findings_in(verdict, bucket);
        const auto count = static_cast<size_t>(std::ranges::count_if(findings, &Finding::blocks));
        if (count > 0) {
            blocking.push_back(count_of(count, bucket == Bucket::new_failure
                                                   ? "new failure"
                                                   : bucket_label(bucket) + " check"));
        }
        if (count < findings.size()) {
            others.push_back(fmt::format("{} {}", findings.size() - count, bucket_label(bucket)));
        }
    }
    const auto loosened = static_cast<size_t>(std::ranges::count_if(
        verdict.loosenings,
        [&](const Loosening& loosening) { return blocks(loosening, verdict.policy); }));
    if (loosened > 0) {
        blocking.push_back(count_of(loosened, "loosening"));
    }
    if (loosened < verdict.loosenings.size()) {
        others.push_back(count_of(verdict.loosenings.size() - loosened, "allowed loosening"));
    }
    const auto refused = static_cast<size_t>(std::ranges::count_if(
        verdict.changed_behaviour,
        [&](const ChangedBehaviour& behaviour) { return blocks(behaviour, verdict.policy); }));
    if (refused > 0) {
        blocking.push_back(count_of(refused, "changed behaviour"));
    }
    if (refused < verdict.changed_behaviour.size()) {
        others.push_back(count_of(verdict.changed_behaviour.size() - refused, "changed behaviour"));
    }
    const ChangeCounts changes = count_changes(verdict.spec_changes, verdict.policy);
    if (changes.blocking > 0) {
        blocking.push_back(count_of(changes.blocking, "refused spec change"));
    }
    if (changes.blocking < changes.all) {
        others.push_back(count_of(changes.all - changes.blocking, "spec change"));
    }
    if (blocking.empty()) {
        blocking.emplace_back(verdict.inconclusive.empty() ? "nothing blocks"
                                                           : "this is not a pass");
    }
    return join(blocking, ", ") + (others.empty() ? "" : " (" + join(others, ", ") + ")");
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

void add_bucket(const Verdict& verdict, Bucket bucket, Report& report) {
    std::vector<Symptom> symptoms;
    for (const Finding* finding : findings_in(verdict, bucket)) {
        if (is_told_in_full(*finding)) {
            symptoms.push_back(
                {&finding->result, finding->reason, finding->blocks, may_mend_spec(*finding)});
        }
    }
    append(report.entries, entries_by_cause(bucket_label(bucket), std::move(symptoms)));
}

void add_waiver_counts(const Verdict& verdict, Report& report) {
    std::map<std::string, size_t> counts;
    for (const Finding* finding : findings_in(verdict, Bucket::waived)) {
        if (!is_told_in_full(*finding)) {
            ++counts[finding->reason];
        }
    }
    for (const auto& [waivers, count] : counts) {
        report.entries.push_back({"waived", {count_of(count, "check") + ": " + waivers}});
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
        report.entries.push_back({bucket_label(bucket), std::move(line)});
    }
}

}  // namespace

Report report_of(const Verdict& verdict) {
    Report report{uppercase(name_of(outcome_of(verdict))), verdict_summary(verdict)};
    for (const std::string& reason : verdict.inconclusive) {
        report.entries.push_back(entry_of("unknown", reason));
    }
    std::ranges::move(entries_of(verdict.spec_changes, verdict.policy),
                      std::back_inserter(report.entries));
    for (const Bucket bucket : {Bucket::excused, Bucket::new_failure, Bucket::revealed,
                                Bucket::vanished, Bucket::flaky, Bucket::waived}) {
        add_bucket(verdict, bucket, report);
    }
    add_waiver_counts(verdict, report);
    for (const Loosening& loosening : verdict.loosenings) {
        report.entries.push_back(entry_of(loosening, verdict.policy));
    }
    append(report.entries, entries_of(verdict.changed_behaviour, verdict.policy));
    if (!verdict.unreplayed.empty()) {
        report.entries.push_back(unreplayed_entry(verdict.unreplayed));
    }
    if (!verdict.approval.digest.empty() || !verdict.approval.reason.empty()) {
        report.entries.push_back(approval_entry(verdict.approval, verdict.policy));
    }
    add_bucket(verdict, Bucket::fixed, report);
    add_names(verdict, Bucket::fixed, report);
    add_names(verdict, Bucket::pre_existing, report);
    std::ranges::transform(verdict.unproven_causes, std::back_inserter(report.entries),
                           unproven_entry);
    for (const std::string& note : verdict.notes) {
        report.entries.push_back(entry_of("note", note));
    }
    return report;
}

}  // namespace specgate::inline cli
