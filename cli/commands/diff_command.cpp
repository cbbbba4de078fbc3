#include <algorithm>
#include <memory>

#include "cli/commands/commands.h"
#include "cli/formats/output.h"
#include "cli/reports/change_report.h"
#include "repository/git/spec_versions.h"
#include "specs/diff/diff_file.h"

namespace specgate::inline cli {
namespace {

struct DiffArguments {
    std::string before;
    std::string after;
};

ExitCode run_diff(const DiffArguments& arguments, Format format) {
    const SpecVersions versions = load_versions(arguments.before, arguments.after);
    std::ranges::for_each(versions.after.warnings, print_warning);
    const SpecDiff diff = diff_specs(versions.before, versions.after);
    print_result(report_of(diff), wants_json(format) ? diff_to_json(diff) : "", format, &diff);
    return std::ranges::any_of(diff.changes, &SpecChange::breaking) ? ExitCode::failure
                                                                    : ExitCode::success;
}

}  // namespace

Subcommand diff_command() {
    const auto arguments = std::make_shared<DiffArguments>();
    return {"diff",
            "Tell what changed in a spec, whether it breaks clients, and whether it loosens tests",
            {"specgate diff old.yaml new.yaml",
             "specgate diff main:openapi.yaml openapi.yaml --format markdown"},
            {{"OLD", "FILE", &arguments->before, "The spec before: a file, or REV:PATH",
              Demand::presence},
             {"NEW", "FILE", &arguments->after, "The spec after: a file, or REV:PATH",
              Demand::presence}},
            [arguments](Format format) { return run_diff(*arguments, format); }};
}

}  // namespace specgate::inline cli
