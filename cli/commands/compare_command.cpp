#include <memory>

#include "cli/commands/commands.h"
#include "cli/formats/output.h"
#include "gate/approval/approval.h"
#include "gate/config/nearby_config.h"
#include "gate/verdict/approvable.h"
#include "gate/verdict/decide.h"
#include "runner/reports/load_run.h"

namespace specgate::inline cli {
namespace {

struct CompareArguments {
    std::string base;
    std::string head;
    std::string approved_digest;
};

Verdict compare_files(const CompareArguments& arguments) {
    try {
        const Secrets secrets = nearby_secrets();
        RunEvidence runs{{load_run({.names = {arguments.base}, .secrets = secrets}),
                          load_run({.names = {arguments.head}, .secrets = secrets})}};
        Verdict verdict = decide({.runs = std::move(runs)}, Policy());
        Approval approval = find_approval(arguments.approved_digest, nullptr, verdict);
        return with_approval(std::move(verdict), std::move(approval));
    } catch (const Error& error) {
        return {.inconclusive = {error.what()}};
    }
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
        [arguments](Format format) { return print_verdict(compare_files(*arguments), format); }};
}

}  // namespace specgate::inline cli
