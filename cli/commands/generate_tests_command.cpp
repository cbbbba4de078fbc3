#include <algorithm>

#include <fmt/format.h>

#include "cli/commands/chosen_spec.h"
#include "cli/commands/commands.h"
#include "cli/formats/output.h"
#include "runner/targets/case_folder.h"
#include "runner/targets/target_checks.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

struct GenerateTestsArguments {
    SpecArguments spec;
    std::string out;
    bool check = false;
};

bool is_outdated(const CaseFile& file) {
    return file.freshness != Freshness::current;
}

Report generate_tests_report(const std::vector<CaseFile>& files, FolderAction action) {
    const bool is_check = action == FolderAction::check;
    Report report;
    size_t cases = 0;
    size_t operations = 0;
    for (const CaseFile& file : files) {
        cases += file.cases;
        operations += file.operation.empty() ? 0 : 1;
        if (is_outdated(file) && is_check) {
            report.entries.push_back(
                {std::string(name_of(file.freshness)), {to_string({file.path, file.line})}});
        } else if (is_outdated(file)) {
            report.entries.push_back({file.operation.empty() ? "removed" : "wrote", {file.path}});
        }
        if (!file.kept_as.empty()) {
            report.entries.back().details = {{"it may have been edited; see " + file.kept_as}};
        }
    }
    const bool has_changes = !report.entries.empty();
    report.outcome = has_changes ? (is_check ? "STALE" : "WRITTEN") : "CURRENT";
    report.summary =
        fmt::format("{} of {}", count_of(cases, "case"), count_of(operations, "operation"));
    for (const CaseFile& file : files) {
        if (!file.obstacle.empty()) {
            report.entries.push_back({"untested", {file.operation}, {{file.obstacle}}});
        }
    }
    if (has_changes && is_check) {
        report.entries.push_back({"note",
                                  {"the spec or these files changed; run this again without "
                                   "--check, and commit the result"}});
    }
    return report;
}

ExitCode run_generate_tests(const GenerateTestsArguments& arguments, Format format) {
    ChosenSpec spec = choose_spec(arguments.spec);
    // A value from the environment may be a secret, and differs between machines.
    std::erase_if(spec.target.values,
                  [](const FixedValue& value) { return contains(value.json, "${"); });
    require_known_names(spec.api, spec.target);

    const FolderAction action = arguments.check ? FolderAction::check : FolderAction::update;
    const std::vector<CaseFile> files =
        sync_case_folder(spec.api, spec.target, arguments.out, action);
    print_result(generate_tests_report(files, action), case_files_to_json(files), format);
    return arguments.check && std::ranges::any_of(files, is_outdated) ? ExitCode::failure
                                                                      : ExitCode::success;
}

std::vector<Option> generate_tests_options(GenerateTestsArguments& arguments) {
    std::vector<Option> options = options_for(arguments.spec);
    append(options, {{"--out", "DIR", &arguments.out, "The folder for the files", Demand::presence},
                     {"--check", "", &arguments.check,
                      "Write nothing, and fail if the files are not current"}});
    return options;
}

}  // namespace

Subcommand generate_tests_command() {
    const auto arguments = std::make_shared<GenerateTestsArguments>();
    return {"generate tests",
            "Write the cases as files to review, one for each operation",
            {"specgate generate tests openapi.yaml --out contract-tests --check"},
            generate_tests_options(*arguments),
            [arguments](Format format) { return run_generate_tests(*arguments, format); },
            Reporting::summary};
}

}  // namespace specgate::inline cli
