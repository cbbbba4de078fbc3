// The tree of commands with their flags, and the texts that are made from it: completion scripts
// and the manual page. The parser is made from the same definitions, so these cannot drift from it.
#pragma once

#include <string>
#include <vector>

#include "cli/formats/command.h"

namespace specgate::inline cli::usage {

// What a shell can offer as a parameter's value.
enum class Offer {
    nothing,
    file,
    folder,
    choice,
    choice_then_file,  // As in "junit=results.xml". The choices end in "=".
};

// A flag, or an argument that goes by its position.
struct Parameter {
    std::vector<std::string> names;  // {"-H", "--header"}, or {"SPEC"}
    std::string placeholder;         // Empty for a flag that takes no value.
    std::string help;
    Offer offer = Offer::nothing;
    std::vector<std::string> choices;
    bool is_required = false;
    bool repeats = false;
};

// The program, a group such as `generate`, or a command.
struct Usage {
    std::string name;  // "tests"
    std::string path;  // "specgate generate tests"
    std::string summary;
    std::vector<std::string> examples;
    std::vector<Parameter> flags;
    std::vector<Parameter> arguments;
    std::vector<Usage> subcommands;
};

Usage usage_of_program(const std::vector<Subcommand>& commands);

// `usage` and all that is below it, each group before its commands.
std::vector<const Usage*> flattened(const Usage& usage);

std::string bash_completion(const Usage& program);
std::string zsh_completion(const Usage& program);
std::string fish_completion(const Usage& program);

// In roff, for section 1. It has no date, so every run gives the same bytes.
std::string manual_page(const Usage& program);

}  // namespace specgate::inline cli::usage
