// The completion script for zsh: a function for each command, written for zsh's `_arguments`.
#include <fmt/format.h>

#include "cli/usage/usage.h"
#include "support/text.h"

namespace specgate::inline cli::usage {
namespace {

constexpr const char* zsh_opening = R"zsh(#compdef specgate
# Completes specgate's commands in zsh.

_specgate_choice_then_file() {
  if compset -P 1 '*='; then _files; else compadd -S '' "$@"; fi
}
)zsh";

constexpr const char* zsh_closing = R"zsh(
# zsh either loads this file from its fpath as the body of _specgate, or is told to source it.
if [[ $funcstack[1] == _specgate ]]; then _specgate "$@"; else compdef _specgate specgate; fi
)zsh";

// The body of a group's function. Its fields are the commands, the flags and the function's name.
constexpr const char* zsh_group = R"zsh(  local context state state_descr line
  local -A opt_args
  local -a subcommands=(
    {0}
  )
  _arguments {1} '1: :->name' '*:: :->rest' && return
  case $state in
    name) _describe command subcommands ;;
    rest) (( $+functions[{2}_$words[1]] )) && {2}_$words[1] ;;
  esac
)zsh";

std::string zsh_action(const Parameter& parameter) {
    switch (parameter.offer) {
        case Offer::file: return "_files";
        case Offer::folder: return "_files -/";
        case Offer::choice: return "(" + join(parameter.choices, " ") + ")";
        case Offer::choice_then_file:
            return "_specgate_choice_then_file " + join(parameter.choices, " ");
        default: return " ";
    }
}

// ":FILE:_files"
std::string zsh_value(const Parameter& parameter) {
    return fmt::format(":{}:{}", replace_all(parameter.placeholder, ":", "\\:"),
                       zsh_action(parameter));
}

// "*--header=[Send a header]:HEADER: "
std::string zsh_flag(const Parameter& flag, const std::string& name) {
    const char* repetition = flag.repeats ? "*" : "";
    const std::string help = replace_all(replace_all(flag.help, "\\", "\\\\"), "]", "\\]");
    if (flag.placeholder.empty()) {
        return fmt::format("{}[{}]", name, help);
    }
    const char* joint = name.starts_with("--") ? "=" : "+";
    return fmt::format("{}{}{}[{}]{}", repetition, name, joint, help, zsh_value(flag));
}

std::string zsh_parameters(const Usage& command) {
    std::vector<std::string> words;
    for (const Parameter& flag : command.flags) {
        for (const std::string& name : flag.names) {
            words.push_back(shell_quote(zsh_flag(flag, name)));
        }
    }
    for (const Parameter& argument : command.arguments) {
        words.push_back(shell_quote((argument.repeats ? "*" : "") + zsh_value(argument)));
    }
    return join(words, " \\\n    ");
}

std::string zsh_function(const Usage& command) {
    const std::string name = "_" + replace_all(command.path, " ", "_");
    std::vector<std::string> subcommands;
    subcommands.reserve(command.subcommands.size());
    for (const Usage& subcommand : command.subcommands) {
        subcommands.push_back(shell_quote(subcommand.name + ":" + subcommand.summary));
    }
    const std::string body =
        subcommands.empty()
            ? fmt::format("  _arguments {}\n", zsh_parameters(command))
            : fmt::format(zsh_group, join(subcommands, "\n    "), zsh_parameters(command), name);
    return fmt::format("\n{}() {{\n{}}}\n", name, body);
}

}  // namespace

std::string zsh_completion(const Usage& program) {
    std::string script = zsh_opening;
    for (const Usage* command : flattened(program)) {
        script += zsh_function(*command);
    }
    return script + zsh_closing;
}

}  // namespace specgate::inline cli::usage
