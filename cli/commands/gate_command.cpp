#include <cstdlib>

#include "cli/commands/commands.h"
#include "cli/commands/live_flags.h"
#include "cli/formats/output.h"
#include "gate/gate.h"

namespace specgate::inline cli {
namespace {

struct GateArguments {
    GateRequest request;
    bool is_staged = false;
    LiveOptions live{.progress = print_progress, .count_case = show_progress_bar};
};

// Git names the index for its commit hooks, and pre-commit marks those that it runs by hand too.
bool runs_as_hook() {
    return std::getenv("GIT_INDEX_FILE") != nullptr || std::getenv("PRE_COMMIT") != nullptr;
}

// A commit may rightly change no file, as when only its message is amended.
ExitCode print_staged_verdict(const Verdict& verdict, Format format) {
    const ExitCode code = print_verdict(verdict, format);
    return verdict.is_of_nothing && runs_as_hook() ? ExitCode::success : code;
}

ExitCode run_gate(const GateArguments& arguments, Format format) {
    if (arguments.is_staged) {
        return print_staged_verdict(run_staged_gate(arguments.request), format);
    }
    return print_verdict(run_gate(arguments.request, arguments.live), format);
}

std::vector<Option> gate_options(GateArguments& arguments) {
    std::vector<Option> options{
        {"--base", "REV", &arguments.request.target,
         "What the change is for (default: the CI job's target, or the default branch)"},
        {"--approve", "DIGEST", &arguments.request.approved_digest,
         "Let exactly the findings with this digest pass"}};
    append(options, options_for(arguments.live));
    options.push_back({.names = "--staged",
                       .target = &arguments.is_staged,
                       .help = "Read what is staged, against HEAD or --base, and run nothing",
                       .excludes = "--base-record"});
    options.push_back({.names = "--head-record",
                       .placeholder = "FILE",
                       .target = &arguments.live.head_record,
                       .help = "Use this run record, or folder of shards, instead of running head",
                       .excludes = "--staged"});
    return options;
}

}  // namespace

Subcommand gate_command() {
    const auto arguments = std::make_shared<GateArguments>();
    return {"gate",
            "Block a change that adds a failure or weakens a test",
            {"specgate gate", "specgate gate --base origin/main --report html=gate.html",
             "specgate gate --staged"},
            gate_options(*arguments),
            [arguments](Format format) { return run_gate(*arguments, format); }};
}

}  // namespace specgate::inline cli
