// The only file that includes CLI11, which is slow to compile.
#include "cli/command_line.h"

#include <map>

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/output.h"
#include "support/interrupt.h"
#include "support/text.h"

namespace specgate {
namespace {

std::vector<Subcommand> all_commands() {
    return {test_command(),           mock_command(),           check_command(),
            generate_tests_command(), generate_mocks_command(), diff_command(),
            record_command(),         compare_command(),        gate_command(),
            audit_command(),          backlog_command(),        history_prune_command(),
            history_export_command(), history_merge_command()};
}

const std::map<std::string, Format> formats{
    {"text", Format::text}, {"json", Format::json}, {"markdown", Format::markdown}};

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
    static const std::map<std::string, std::string> summaries{
        {"generate", "Write files from a spec"},
        {"history", "Prune, export and merge the history of runs"}};
    const std::string name = split(command.name, ' ').front();
    if (name == command.name) {
        return app;
    }
    const auto known =
        app.get_subcommands([&](const CLI::App* group) { return group->get_name() == name; });
    return known.empty() ? *app.add_subcommand(name, summaries.at(name))->require_subcommand(1)
                         : *known.front();
}

CLI::App* declare_command(CLI::App& app, const Subcommand& command, std::string& format) {
    CLI::App* declared =
        group_of(app, command).add_subcommand(split(command.name, ' ').back(), command.summary);
    for (const Option& option : command.options) {
        declare_option(*declared, option);
    }
    declared->add_option("--format", format, "text (default), json or markdown")
        ->type_name("FORMAT")
        ->check(CLI::IsMember(formats).description(""));
    declared->footer((command.examples.size() == 1 ? "Example:\n  " : "Examples:\n  ") +
                     join(command.examples, "\n  "));
    return declared;
}

ExitCode parse_and_run(int argc, char** argv) {
    CLI::App app("Contract tests and mocks from an OpenAPI spec, and a gate for pull requests.",
                 "specgate");
    app.set_version_flag("--version", "specgate " SPECGATE_VERSION);
    app.footer("Exit codes: 0 success; 1 failed or blocked; 2 bad input or inconclusive.");
    app.require_subcommand(0, 1);

    const std::vector<Subcommand> commands = all_commands();
    std::string format = "text";
    std::map<const CLI::App*, const Subcommand*> declared;
    for (const Subcommand& command : commands) {
        declared[declare_command(app, command, format)] = &command;
    }

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? ExitCode::success : ExitCode::inconclusive;
    }
    for (const auto& [parser, command] : declared) {
        if (parser->parsed()) {
            return command->run(formats.at(format));
        }
    }
    print_progress(app.help());
    return ExitCode::inconclusive;
}

}  // namespace

int run_command_line(int argc, char** argv) {
    watch_for_interrupts();
    try {
        const ExitCode code = parse_and_run(argc, argv);
        throw_if_interrupted();
        return static_cast<int>(code);
    } catch (const Interrupted&) {
        print_error(
            "interrupted, so the run is inconclusive; all that it started has been stopped");
    } catch (const std::exception& error) {
        print_error(error.what());
    }
    return static_cast<int>(ExitCode::inconclusive);
}

}  // namespace specgate
