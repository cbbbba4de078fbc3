// What people are told about a verdict.
#include <algorithm>

#include <fmt/core.h>

#include "cli/causes.h"
#include "cli/change_report.h"
#include "gate/verdict.h"
#include "support/text.h"

namespace specgate {
namespace {

std::string label_of(Bucket bucket) {
    return replace_all(std::string(name_of(bucket)), "_", "-");
}

std::string summary_of(const Verdict& verdict) {
    std::vector<std::string> blocking;
    std::vector<std::string> others;
    for (const Bucket bucket : all_buckets) {
        const auto findings = findings_in(verdict, bucket);
        const auto count = static_cast<size_t>(std::ranges::count_if(findings, &Finding::blocks));
        if (count > 0) {
            blocking.push_back(count_of(count, bucket == Bucket::new_failure
                                                   ? "new failure"
                                                   : label_of(bucket) + " check"));
        }
        if (count < findings.size()) {
            others.push_back(fmt::format("{} {}", findings.size() - count, label_of(bucket)));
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

std::string advice_for(const Loosening& loosening, const Policy& policy) {
    if (!policy.loosening_blocks) {
        return "It would block, but the policy is `loosening: report`.";
    }
    if (loosening.kind == config_weakened) {
        return "Restore the config, or have someone who may override the gate merge this alone.";
    }
    return policy.spec_excuses ? "Restore the test, or change the spec so that a reviewer sees it."
                               : "Restore the test; the policy lets no spec change excuse this.";
}

ReportEntry entry_of(const Loosening& loosening, const Policy& policy) {
    const bool is_covered = loosening.covered && policy.spec_excuses;
    const std::string test = loosening.test.empty() ? "" : "  " + loosening.test;
    ReportEntry entry{
        is_covered ? "covered" : "loosened",
        {fmt::format("{}{}  ({})", to_string(loosening.position), test, loosening.kind)}};
    if (!loosening.before.empty()) {
        entry.details.push_back({"- " + loosening.before});
    }
    if (!loosening.after.empty()) {
        entry.details.push_back({"+ " + loosening.after});
    }
    if (!loosening.cover.empty()) {
        entry.details.push_back({loosening.cover, loosening.cover_position});
    }
    if (!is_covered) {
        entry.details.push_back({advice_for(loosening, policy)});
    }
    return entry;
}

void add_bucket(const Verdict& verdict, Bucket bucket, Report& report) {
    std::vector<Symptom> symptoms;
    for (const Finding* finding : findings_in(verdict, bucket)) {
        symptoms.push_back({&finding->result, finding->reason, finding->blocks});
    }
    std::ranges::move(entries_by_cause(label_of(bucket), symptoms),
                      std::back_inserter(report.entries));
}

// These are many and are not the news, so each operation gets one line.
void add_names(const Verdict& verdict, Bucket bucket, Report& report) {
    std::vector<const Result*> results;
    for (const Finding* finding : findings_in(verdict, bucket)) {
        results.push_back(&finding->result);
    }
    for (ReportLine& line : lines_naming(results)) {
        report.entries.push_back({label_of(bucket), std::move(line)});
    }
}

}  // namespace

Report report_of(const Verdict& verdict) {
    Report report{uppercase(name_of(outcome_of(verdict))), summary_of(verdict)};
    for (const std::string& reason : verdict.inconclusive) {
        report.entries.push_back(entry_of("unknown", reason));
    }
    std::ranges::move(entries_of(verdict.spec_changes, verdict.policy),
                      std::back_inserter(report.entries));
    for (const Bucket bucket : {Bucket::excused, Bucket::new_failure, Bucket::revealed,
                                Bucket::vanished, Bucket::flaky}) {
        add_bucket(verdict, bucket, report);
    }
    for (const Loosening& loosening : verdict.loosenings) {
        report.entries.push_back(entry_of(loosening, verdict.policy));
    }
    add_names(verdict, Bucket::fixed, report);
    add_names(verdict, Bucket::pre_existing, report);
    for (const std::string& operation : verdict.unproven) {
        report.entries.push_back({"unproven", {operation}});
    }
    for (const std::string& note : verdict.notes) {
        report.entries.push_back(entry_of("note", note));
    }
    return report;
}

}  // namespace specgate
