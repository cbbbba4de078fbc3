// `completion` and `manual`, which print what the definitions of all commands say.
#include <cstdio>
#include <map>
#include <memory>

#include <fmt/format.h>

#include "cli/commands/commands.h"
#include "cli/usage/usage.h"
#include "support/error.h"
#include "support/spelling.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

using UsageWriter = std::string (*)(const usage::Usage&);

const std::map<std::string, UsageWriter>& completion_writers() {
    static const std::map<std::string, UsageWriter> writers{{"bash", usage::bash_completion},
                                                            {"fish", usage::fish_completion},
                                                            {"zsh", usage::zsh_completion}};
    return writers;
}

std::vector<std::string> shell_names() {
    std::vector<std::string> names;
    for (const auto& [name, writer] : completion_writers()) {
        names.push_back(name);
    }
    return names;
}

ExitCode print_usage(UsageWriter writer) {
    const std::string text = writer(usage::usage_of_program(all_commands()));
    if (std::fputs(text.c_str(), stdout) == EOF || std::fflush(stdout) == EOF) {
        throw Error("standard output cannot be written");
    }
    return ExitCode::success;
}

ExitCode run_completion(const std::string& shell) {
    const auto found = completion_writers().find(shell);
    if (found == completion_writers().end()) {
        throw Error(fmt::format("the shell \"{}\" is none of {}{}", shell,
                                join(shell_names(), ", "), did_you_mean(shell, shell_names())));
    }
    return print_usage(found->second);
}

}  // namespace

Subcommand completion_command() {
    const auto shell = std::make_shared<std::string>();
    return {"completion",
            "Print the script with which a shell completes specgate's commands",
            {"specgate completion bash >specgate.bash", "specgate completion zsh >_specgate"},
            {{.names = "SHELL",
              .placeholder = "NAME",
              .target = shell.get(),
              .help = "One of " + join(shell_names(), ", "),
              .demand = Demand::presence,
              .choices = shell_names()}},
            [shell](Format /*format*/) { return run_completion(*shell); },
            Reporting::none};
}

Subcommand manual_command() {
    return {"manual",
            "Print the manual page, for man to show",
            {"specgate manual >specgate.1"},
            {},
            [](Format /*format*/) { return print_usage(usage::manual_page); },
            Reporting::none};
}

}  // namespace specgate::inline cli
