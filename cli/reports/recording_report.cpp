#include "cli/reports/recording_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "cli/reports/causes.h"
#include "runner/records/run_record.h"
#include "support/text.h"

namespace specgate::inline cli {

Report report_of_recording(const RunRecord& record, const std::vector<std::string>& reasons) {
    const auto count = [&](Status status) {
        return std::ranges::count(record.results, status, &Result::status);
    };
    Report report{reasons.empty() ? "RECORDED" : "INCONCLUSIVE",
                  fmt::format("{}: {} passed, {} failed, {} flaky, {} skipped",
                              count_of(record.results.size(), "test"), count(Status::passed),
                              count(Status::failed), count(Status::flaky), count(Status::skipped))};
    for (const std::string& reason : reasons) {
        report.entries.push_back(entry_of("unknown", reason));
    }
    for (const Status status : {Status::failed, Status::flaky}) {
        std::vector<Symptom> symptoms;
        for (const Result& result : record.results) {
            if (result.status == status) {
                symptoms.push_back({&result});
            }
        }
        std::ranges::move(entries_by_cause(std::string(name_of(status)), symptoms),
                          std::back_inserter(report.entries));
    }
    for (const Source& source : record.sources) {
        if (!source.aborted.empty()) {
            report.entries.push_back(entry_of("note", source.aborted));
        }
    }
    return report;
}

}  // namespace specgate::inline cli
