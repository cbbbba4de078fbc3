// Arranges the definitions of the commands as a tree.
#include "cli/usage/usage.h"

#include <algorithm>
#include <variant>

#include "cli/formats/outlets.h"
#include "support/text.h"

namespace specgate::inline cli::usage {
namespace {

Offer offer_for(const Option& option) {
    if (!option.choices.empty()) {
        return option.placeholder.ends_with("=FILE") ? Offer::choice_then_file : Offer::choice;
    }
    if (option.placeholder == "FILE") {
        return Offer::file;
    }
    return option.placeholder == "DIR" ? Offer::folder : Offer::nothing;
}

Parameter parameter_of(const Option& option) {
    Parameter parameter{
        .names = split(option.names, ','),
        .placeholder = option.placeholder,
        .help = option.help,
        .offer = offer_for(option),
        .choices = option.choices,
        .is_required = option.demand == Demand::presence,
        .repeats = std::holds_alternative<std::vector<std::string>*>(option.target)};
    if (parameter.offer == Offer::choice_then_file) {
        for (std::string& choice : parameter.choices) {
            choice += '=';
        }
    }
    return parameter;
}

Parameter help_flag() {
    return {.names = {"-h", "--help"}, .help = "Print the help, and exit"};
}

Usage& add_subcommand(Usage& parent, const std::string& name, const std::string& summary) {
    parent.subcommands.push_back({.name = name,
                                  .path = parent.path + " " + name,
                                  .summary = summary,
                                  .flags = {help_flag()}});
    return parent.subcommands.back();
}

Usage& group_named(Usage& program, const std::string& name) {
    const auto known = std::ranges::find(program.subcommands, name, &Usage::name);
    return known == program.subcommands.end()
               ? add_subcommand(program, name, summary_of_group(name))
               : *known;
}

void add_command(Usage& program, const Subcommand& command) {
    const std::vector<std::string> words = split(command.name, ' ');
    Usage& parent = words.size() == 1 ? program : group_named(program, words.front());
    Usage& usage = add_subcommand(parent, words.back(), command.summary);
    usage.examples = command.examples;

    reports::OutputFlags output;
    std::vector<Option> options = command.options;
    append(options, reports::options_for(output, command.reporting));
    for (const Option& option : options) {
        auto& parameters = option.names.starts_with('-') ? usage.flags : usage.arguments;
        parameters.push_back(parameter_of(option));
    }
}

}  // namespace

Usage usage_of_program(const std::vector<Subcommand>& commands) {
    const Parameter version{.names = {"--version"}, .help = "Print the version, and exit"};
    Usage program{.name = "specgate",
                  .path = "specgate",
                  .summary = program_summary,
                  .flags = {help_flag(), version}};
    for (const Subcommand& command : commands) {
        add_command(program, command);
    }
    return program;
}

std::vector<const Usage*> flattened(const Usage& usage) {
    std::vector<const Usage*> all{&usage};
    for (const Usage& subcommand : usage.subcommands) {
        const std::vector<const Usage*> below = flattened(subcommand);
        all.insert(all.end(), below.begin(), below.end());
    }
    return all;
}

}  // namespace specgate::inline cli::usage
