#include "cli/commands.h"
#include "cli/live_flags.h"
#include "cli/output.h"
#include "gate/gate.h"

namespace specgate {
namespace {

struct GateArguments {
    std::string base;
    LiveOptions live{.progress = print_progress, .count_case = show_progress_bar};
};

ExitCode run(const GateArguments& arguments, Format format) {
    return print_verdict(run_gate(arguments.base, arguments.live), format);
}

std::vector<Option> options_for(GateArguments& arguments) {
    std::vector<Option> options{{"--base", "REV", &arguments.base,
                                 "The branch or commit that the change is for", Demand::presence}};
    append(options, options_for(arguments.live));
    return options;
}

}  // namespace

Subcommand gate_command() {
    const auto arguments = std::make_shared<GateArguments>();
    return {"gate",
            "Block a change that adds a failure or weakens a test",
            {"specgate gate --base origin/main"},
            options_for(*arguments),
            [arguments](Format format) { return run(*arguments, format); }};
}

}  // namespace specgate
