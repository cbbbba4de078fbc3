#include <memory>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/recording_report.h"
#include "gate/history/project_history.h"
#include "runner/load_run.h"
#include "runner/record_file.h"
#include "runner/reports/find_reports.h"
#include "support/files.h"

namespace specgate {
namespace {

struct RecordArguments {
    RunInputs inputs;
    std::string shard;
    std::string commit;
    bool skips_history = false;
};

// The reports and the record are no change to the code that was tested.
TestedCode tested_code(const RecordArguments& arguments, const RunRecord& record) {
    const std::optional<Repository> repository =
        record.commit.empty() ? std::nullopt : find_repository();
    if (const auto commit = repository ? repository->find_commit(record.commit) : std::nullopt) {
        return code_of_commit(*repository, *commit);
    }
    if (!record.commit.empty()) {
        return {.commit = record.commit, .commit_time = present_moment()};
    }
    std::vector<std::string> own_files{arguments.inputs.output};
    for (const RunFile& file : find_run_files(arguments.inputs.names, "")) {
        own_files.push_back(file.path);
    }
    return present_code(own_files);
}

std::vector<std::string> reasons_in(const RunRecord& record) {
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

ExitCode run(RecordArguments arguments, Format format) {
    refuse_to_overwrite(arguments.inputs);
    arguments.inputs.shard = shard_here(arguments.shard);
    RunRecord record = load_run(arguments.inputs);
    if (!arguments.commit.empty()) {
        set_commit(arguments.commit, record);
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
    const std::vector<std::string> reasons = reasons_in(record);
    print_result(report_of_recording(record, reasons), json, format, &record);
    print_reasons(reasons, format);
    return reasons.empty() ? ExitCode::success : ExitCode::inconclusive;
}

std::vector<Option> options_for(RecordArguments& arguments) {
    return {{"REPORT", "FILE", &arguments.inputs.names,
             "Reports or run records: files, folders or globs", Demand::presence},
            {"-o,--out,--record", "FILE", &arguments.inputs.output, "Write the run record"},
            {"--name", "NAME", &arguments.inputs.suite,
             "The suite that the reports are of (default: tests)"},
            {"--shard", "I/N", &arguments.shard, "The reports hold this share of the suite"},
            {"--commit", "REV", &arguments.commit,
             "The commit that was tested, so that the gate can tell a stale record"},
            {"--no-history", "", &arguments.skips_history, "Leave this run out of history"}};
}

}  // namespace

Subcommand record_command() {
    const auto arguments = std::make_shared<RecordArguments>();
    return {"record",
            "Turn other runners' reports, or shards, into one run record",
            {"specgate record target/surefire-reports --out head.json",
             "specgate record 'shards/*.json' --out head.json"},
            options_for(*arguments),
            [arguments](Format format) { return run(*arguments, format); }};
}

}  // namespace specgate
