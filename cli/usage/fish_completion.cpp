// The completion script for fish: a `complete` line for each command and each parameter.
#include <fmt/format.h>

#include "cli/usage/usage.h"
#include "support/text.h"

namespace specgate::inline cli::usage {
namespace {

// Its field is the list of all commands.
constexpr const char* fish_opening = R"fish(# Completes specgate's commands in fish.

# Whether the words before the cursor call this command, and none below it.
function __specgate_is
    set -l commands {}
    set -l called specgate
    for word in (commandline -opc)[2..-1]
        contains -- "$called $word" $commands; and set called "$called $word"
    end
    test "$called" = "$argv"
end

# Offers choices that end in "=", and files once one of them is typed.
function __specgate_choice_then_file
    set -l typed (string replace -r -- '^--[^=]*=' '' (commandline -ct))
    if set -l parts (string split -m 1 = -- "$typed")
        printf '%s\n' $parts[1]=(__fish_complete_path $parts[2])
    else
        printf '%s\n' $argv
    end
end

complete -c specgate -f
)fish";

// Unlike sh, fish reads backslashes within single quotes.
std::string fish_quote(const std::string& text) {
    return "'" + replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'") + "'";
}

std::string fish_offer(const Parameter& parameter) {
    const std::string choices = join(parameter.choices, " ");
    switch (parameter.offer) {
        case Offer::file: return "-F";
        case Offer::folder: return "-f -a '(__fish_complete_directories)'";
        case Offer::choice: return "-f -a " + fish_quote(choices);
        case Offer::choice_then_file:
            return "-f -a " + fish_quote("(__specgate_choice_then_file " + choices + ")");
        default: return "-f";
    }
}

// "-s H -l header -r -f -d 'Send a header'"
std::string fish_flag(const Parameter& flag) {
    std::vector<std::string> words;
    words.reserve(flag.names.size());
    for (const std::string& name : flag.names) {
        words.push_back(name.starts_with("--") ? "-l " + name.substr(2) : "-s " + name.substr(1));
    }
    if (!flag.placeholder.empty()) {
        words.push_back("-r " + fish_offer(flag));
    }
    return join(words, " ") + " -d " + fish_quote(flag.help);
}

std::string fish_lines(const Usage& command) {
    const std::string start =
        "complete -c specgate -n " + fish_quote("__specgate_is " + command.path);
    std::string lines = "\n";
    for (const Usage& subcommand : command.subcommands) {
        lines +=
            fmt::format("{} -a {} -d {}\n", start, subcommand.name, fish_quote(subcommand.summary));
    }
    for (const Parameter& flag : command.flags) {
        lines += fmt::format("{} {}\n", start, fish_flag(flag));
    }
    if (!command.arguments.empty()) {
        lines += fmt::format("{} {}\n", start, fish_offer(command.arguments.front()));
    }
    return lines;
}

}  // namespace

std::string fish_completion(const Usage& program) {
    std::vector<std::string> paths;
    std::string lines;
    for (const Usage* command : flattened(program)) {
        paths.push_back(fish_quote(command->path));
        lines += fish_lines(*command);
    }
    return fmt::format(fish_opening, join(paths, " \\\n        ")) + lines;
}

}  // namespace specgate::inline cli::usage
