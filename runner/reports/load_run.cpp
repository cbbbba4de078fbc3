#include "runner/reports/load_run.h"

#include <algorithm>
#include <filesystem>

#include "runner/records/merge_records.h"
#include "runner/reports/report_files.h"
#include "runner/reports/test_names.h"
#include "support/file_tree.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

RunRecord record_of_reports(const TestReport& report, const RunInputs& inputs) {
    ReportOrigin origin{inputs.suite, boundary_of(std::filesystem::current_path() / "report")};
    origin.secrets = inputs.secrets;
    origin.secrets.add_environment({});
    RunRecord record = record_of(report, origin);
    record.sources[0].shard = inputs.shard;
    if (record.results.empty() && inputs.shard.count == 0) {
        throw Error({join(inputs.names, ", ")}, "this report holds no tests, so it proves nothing");
    }
    return record;
}

// A record of this suite that lies among its reports was made from them, or from older ones.
void drop_earlier_records(const RunInputs& inputs, RunFiles& files) {
    std::erase_if(files.records, [&](const auto& file) {
        const Source* source = find_source(file.second, inputs.suite);
        return source != nullptr && source->shard.count == 0 &&
               std::ranges::count(inputs.names, file.first) == 0;
    });
}

}  // namespace

RunRecord load_run(const RunInputs& inputs) {
    RunFiles files = read_run_files(find_run_files(inputs.names, inputs.output));
    if (files.report) {
        drop_earlier_records(inputs, files);
    }
    if (inputs.shard.count > 0 && !files.records.empty()) {
        throw Error({files.records[0].first}, "--shard is for reports, and this is a run record");
    }
    if (files.report) {
        RunRecord record = record_of_reports(*files.report, inputs);
        if (files.records.empty()) {
            return record;
        }
        files.records.emplace_back("the reports", std::move(record));
    }
    if (files.records.empty()) {
        throw Error({join(inputs.names, ", ")}, "no file here is a test report or a run record");
    }
    return merge_records(std::move(files.records));
}

}  // namespace specgate::inline runner
