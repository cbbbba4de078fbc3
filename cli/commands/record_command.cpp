#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "cli/commands/commands.h"
#include "cli/formats/output.h"
#include "cli/reports/recording_report.h"
#include "gate/config/nearby_config.h"
#include "gate/history/project_history.h"
#include "runner/records/record_file.h"
#include "runner/reports/find_reports.h"
#include "runner/reports/load_run.h"
#include "support/file_tree.h"
#include "support/files.h"

namespace specgate::inline cli {
namespace {

struct RecordArguments {
    RunInputs inputs;
    std::string shard;
    std::string commit;
    bool skips_history = false;
};

// The reports and the record are no change to the code that was tested.
std::vector<std::string> own_files_of(const RunInputs& inputs) {
    std::vector<std::string> files;
    for (const RunFile& file : find_run_files(inputs.names, "")) {
        files.push_back(file.path);
    }
    if (!inputs.output.empty()) {
        files.push_back(inputs.output);
    }
    return files;
}

// Reports that lie in a clean checkout are taken to be of its commit. Others could be of any code.
std::string commit_of_reports(const RunInputs& inputs) {
    const std::filesystem::path root = boundary_of(std::filesystem::current_path() / "report");
    for (const RunFile& file : find_run_files(inputs.names, inputs.output)) {
        if (!std::filesystem::is_regular_file(file.path) || boundary_of(file.path) != root) {
            return "";
        }
    }
    return clean_commit(own_files_of(inputs));
}

TestedCode tested_code(const RecordArguments& arguments, const RunRecord& record) {
    const std::optional<Repository> repository =
        record.commit.empty() ? std::nullopt : find_repository();
    if (const auto commit = repository ? repository->find_commit(record.commit) : std::nullopt) {
        return code_of_commit(*repository, *commit);
    }
    if (!record.commit.empty()) {
        return {.commit = record.commit, .commit_time = present_moment()};
    }
    return present_code(own_files_of(arguments.inputs));
}

std::vector<std::string> record_reasons(const RunRecord& record) {
    std::vector<std::string> reasons;
    for (const Source& source : record.sources) {
        if (!source.inconclusive.empty()) {
            reasons.push_back(source.inconclusive);
        }
    }
    return reasons;
}

void refuse_to_overwrite(const RunInputs& inputs) {
    for (const std::string& name : inputs.names) {
        if (std::error_code absent; std::filesystem::equivalent(name, inputs.output, absent)) {
            throw Error({name}, "this is one of the inputs; give --out another file");
        }
    }
}

void set_commit(const std::string& revision, RunRecord& record) {
    const std::string commit = Repository().resolve(revision);
    if (!record.commit.empty() && record.commit != commit) {
        throw Error(
            fmt::format("--commit names {}, and the record is of {}", commit, record.commit));
    }
    record.commit = commit;
    for (Source& source : record.sources) {
        source.shard.commit = commit;
    }
}

ExitCode run_record(RecordArguments arguments, Format format) {
    refuse_to_overwrite(arguments.inputs);
    arguments.inputs.shard = shard_here(arguments.shard);
    arguments.inputs.secrets = nearby_secrets();
    RunRecord record = load_run(arguments.inputs);
    if (!arguments.commit.empty()) {
        set_commit(arguments.commit, record);
    } else if (record.commit.empty() && arguments.shard.empty() &&
               std::ranges::all_of(record.sources, &Source::is_suite)) {
        record.commit = commit_of_reports(arguments.inputs);
    }
    const bool needs_json = wants_json(format) || !arguments.inputs.output.empty();
    const std::string json = needs_json ? record_to_json(record) : "";
    if (!arguments.inputs.output.empty()) {
        write_file_atomically(arguments.inputs.output, json);
    }
    const auto remember = [&] { remember_run(record, "record", tested_code(arguments, record)); };
    if (const std::string warning = arguments.skips_history ? "" : try_history(remember);
        !warning.empty()) {
        print_warning(warning);
    }
    const std::vector<std::string> reasons = record_reasons(record);
    print_result(report_of_recording(record, reasons), json, format, &record);
    print_reasons(reasons, format);
    return reasons.empty() ? ExitCode::success : ExitCode::inconclusive;
}

std::vector<Option> record_options(RecordArguments& arguments) {
    return {{"REPORT", "FILE", &arguments.inputs.names,
             "Reports or run records: files, folders or globs", Demand::presence},
            {"-o,--out,--record", "FILE", &arguments.inputs.output, "Write the run record"},
            {"--name", "NAME", &arguments.inputs.suite,
             "The suite that the reports are of (default: tests)"},
            {"--shard", "I/N", &arguments.shard, "The reports hold this share of the suite"},
            {"--commit", "REV", &arguments.commit,
             "The commit that was tested, if it is not that of this checkout"},
            {"--no-history", "", &arguments.skips_history, "Leave this run out of history"}};
}

}  // namespace

Subcommand record_command() {
    const auto arguments = std::make_shared<RecordArguments>();
    return {"record",
            "Turn other runners' reports, or shards, into one run record",
            {"specgate record target/surefire-reports --out head.json",
             "specgate record 'shards/*.json' --out head.json"},
            record_options(*arguments),
            [arguments](Format format) { return run_record(*arguments, format); }};
}

}  // namespace specgate::inline cli
