// The only file that includes CLI11, which is slow to compile.
#include "cli/commands/command_line.h"

#include <cstdio>
#include <exception>
#include <map>

#include <CLI/CLI.hpp>
#include <cxxabi.h>

#include "cli/commands/commands.h"
#include "cli/formats/formats.h"
#include "cli/formats/outlets.h"
#include "cli/formats/output.h"
#include "support/interrupt.h"
#include "support/leftovers.h"
#include "support/spelling.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

// Declares one option, according to the type of its target.
struct Declaration {
    CLI::App& command;
    const Option& option;

    CLI::Option* operator()(bool* flag) const {
        return command.add_flag(option.names, *flag, option.help);
    }

    CLI::Option* operator()(ByteSize size) const {
        return with_value(*size.bytes)
            ->transform(CLI::AsSizeValue(/*kb_is_1000=*/false).description(""));
    }

    CLI::Option* operator()(std::string* text) const { return with_value(*text); }

    CLI::Option* operator()(std::vector<std::string>* texts) const {
        return with_value(*texts)->allow_extra_args(!option.names.starts_with('-'));
    }

    template <typename Number>
    CLI::Option* operator()(Number* number) const {
        CLI::Option* declared = with_value(*number);
        if (option.range) {
            declared->check(CLI::Range(static_cast<Number>(option.range->first),
                                       static_cast<Number>(option.range->second))
                                .description(""));
        }
        return declared;
    }

    template <typename Value>
    CLI::Option* with_value(Value& value) const {
        return command.add_option(option.names, value, option.help)->type_name(option.placeholder);
    }
};

void declare_option(CLI::App& command, const Option& option) {
    CLI::Option* declared = std::visit(Declaration{command, option}, option.target);
    declared->required(option.demand == Demand::presence);
    if (option.demand == Demand::existing_file) {
        declared->check(CLI::Validator(CLI::ExistingFile).description(""));
    }
    if (!option.excludes.empty()) {
        declared->excludes(option.excludes);
    }
}

CLI::App& group_of(CLI::App& app, const Subcommand& command) {
    const std::string name = split(command.name, ' ').front();
    if (name == command.name) {
        return app;
    }
    const auto known =
        app.get_subcommands([&](const CLI::App* group) { return group->get_name() == name; });
    return known.empty() ? *app.add_subcommand(name, summary_of_group(name))->require_subcommand(1)
                         : *known.front();
}

CLI::App* declare_command(CLI::App& app, const Subcommand& command, reports::OutputFlags& output) {
    CLI::App* declared =
        group_of(app, command).add_subcommand(split(command.name, ' ').back(), command.summary);
    for (const Option& option : command.options) {
        declare_option(*declared, option);
    }
    for (const Option& option : reports::options_for(output, command.reporting)) {
        declare_option(*declared, option);
    }
    declared->footer((command.examples.size() == 1 ? "Example:\n  " : "Examples:\n  ") +
                     join(command.examples, "\n  "));
    return declared;
}

// The flags and commands that may follow those that `parser` has read.
std::vector<std::string> words_of(const CLI::App& parser) {
    std::vector<std::string> words;
    for (const CLI::App* command : parser.get_subcommands({})) {
        words.push_back(command->get_name());
    }
    for (const CLI::Option* option : parser.get_options()) {
        for (const std::string& name : option->get_lnames()) {
            words.push_back("--" + name);
        }
    }
    return words;
}

// A misspelt word comes first, since it is often why something else seems to be missing.
std::string explain(const CLI::App& app, const CLI::ParseError& error) {
    const CLI::App* parser = &app;
    std::string command = app.get_name();
    while (!parser->get_subcommands().empty()) {
        parser = parser->get_subcommands().front();
        command += " " + parser->get_name();
    }
    const std::string help = "\n`" + command + " --help` says more.";
    const bool wants_command = !parser->get_subcommands({}).empty();
    for (const std::string& argument : app.remaining(/*recurse=*/true)) {
        const std::string word = argument.substr(0, argument.find('='));
        if (word != "--" && (word.starts_with('-') || wants_command)) {
            return join(
                {word, word.starts_with('-') ? " is not a flag of `" : " is not a command of `",
                 command, "`", did_you_mean(word, words_of(*parser)), help},
                "");
        }
    }
    return error.what() + help;
}

ExitCode run(const Subcommand& command, const reports::OutputFlags& output) {
    const Format format = reports::format_named(output.format);
    reports::outlets() = reports::Outlets(command.name, output);
    try {
        clear_leftovers();
        return command.run(format);
    } catch (const std::exception& error) {
        reports::outlets().deliver_error(error.what());
        throw;
    }
}

ExitCode parse_and_run(int argc, char** argv) {
    CLI::App app(std::string(program_summary) + ".", "specgate");
    app.set_version_flag("--version", "specgate " SPECGATE_VERSION);
    app.footer(
        "To begin, in a git repository:\n  specgate init\n  specgate gate\n\n`specgate COMMAND "
        "--help` has examples.\n"
        "Exit codes: 0 success; 1 failed or blocked; 2 bad input or inconclusive.");
    app.require_subcommand(0, 1);

    const std::vector<Subcommand> commands = all_commands();
    reports::OutputFlags output;
    std::map<const CLI::App*, const Subcommand*> declared;
    for (const Subcommand& command : commands) {
        declared[declare_command(app, command, output)] = &command;
    }

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitCode::success;
    } catch (const CLI::ParseError& error) {
        throw Error(explain(app, error));
    }
    for (const auto& [parser, command] : declared) {
        if (parser->parsed()) {
            return run(*command, output);
        }
    }
    print_progress(app.help());
    return ExitCode::inconclusive;
}

constexpr const char* out_of_memory =
    "specgate: out of memory, so the run is inconclusive; an input is too large for this machine\n";

// Freeing a JSON value takes memory, so the lack of it can strike in a destructor, where nothing
// catches it. The next run clears away what is left, as after `kill -9`.
void explain_lack_of_memory() {
    static const std::terminate_handler usual = std::get_terminate();
    std::set_terminate([] {
        const std::type_info* thrown = abi::__cxa_current_exception_type();
        if (thrown != nullptr && *thrown == typeid(std::bad_alloc)) {
            std::ignore = std::fputs(out_of_memory, stderr);
            std::_Exit(static_cast<int>(ExitCode::inconclusive));
        }
        usual();
    });
}

}  // namespace

int run_command_line(int argc, char** argv) {
    explain_lack_of_memory();
    watch_for_interrupts();
    try {
        const ExitCode code = parse_and_run(argc, argv);
        throw_if_interrupted();
        return static_cast<int>(code);
    } catch (const Interrupted&) {
        print_error(
            "interrupted, so the run is inconclusive; all that it started has been stopped");
    } catch (const std::bad_alloc&) {
        std::ignore = std::fputs(out_of_memory, stderr);
    } catch (const std::exception& error) {
        print_error(error.what());
    }
    return static_cast<int>(ExitCode::inconclusive);
}

}  // namespace specgate::inline cli
