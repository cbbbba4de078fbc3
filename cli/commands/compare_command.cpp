#include <memory>

#include "cli/commands/commands.h"
#include "cli/formats/output.h"
#include "gate/approval/approval.h"
#include "gate/config/nearby_config.h"
#include "gate/verdict/compare.h"
#include "runner/reports/load_run.h"

namespace specgate::inline cli {
namespace {

struct CompareArguments {
    std::string base;
    std::string head;
    std::string approved_digest;
};

ExitCode run_compare(const CompareArguments& arguments, Format format) {
    Verdict verdict;
    try {
        const Secrets secrets = nearby_secrets();
        RunRecord base = load_run({.names = {arguments.base}, .secrets = secrets});
        compare_runs(std::move(base), load_run({.names = {arguments.head}, .secrets = secrets}),
                     verdict);
        settle_approval(arguments.approved_digest, nullptr, verdict);
    } catch (const Error& error) {
        verdict.inconclusive.emplace_back(error.what());
    }
    return print_verdict(verdict, format);
}

std::vector<Option> compare_options(CompareArguments& arguments) {
    return {{"BASE", "FILE", &arguments.base, "The run record or reports from before the change",
             Demand::presence},
            {"HEAD", "FILE", &arguments.head, "Those from after it: a file, a folder or a glob",
             Demand::presence},
            {"--approve", "DIGEST", &arguments.approved_digest,
             "Let exactly the findings with this digest pass"}};
}

}  // namespace

Subcommand compare_command() {
    const auto arguments = std::make_shared<CompareArguments>();
    return {
        "compare",
        "Tell which failures are new in one run",
        {"specgate compare base.json head.json", "specgate compare base-reports/ head-reports/"},
        compare_options(*arguments),
        [arguments](Format format) { return run_compare(*arguments, format); }};
}

}  // namespace specgate::inline cli
