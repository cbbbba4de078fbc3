// The manual page, specgate(1), in roff with the `man` macros.
#include <array>
#include <utility>

#include <fmt/format.h>

#include "cli/usage/usage.h"
#include "support/text.h"

namespace specgate::inline cli::usage {
namespace {

// Its fields are the version, the summary, the program's own flags and the commands.
constexpr const char* page_frame = R"roff(.TH SPECGATE 1 "" "specgate {}" "User Commands"
.nh
.ad l
.SH NAME
specgate \- {}
.SH SYNOPSIS
.B specgate
.I COMMAND
.RI [ OPTIONS ]
.RI [ ARGUMENTS ]
.SH DESCRIPTION
.B specgate
turns an OpenAPI spec into contract tests and mocks.
Its gate judges a change on two questions:
which failures are new, and whether the tests got weaker.
.PP
To begin, run
.B specgate init
in a git repository, and then
.BR "specgate gate" .
.SH OPTIONS
{}.SH COMMANDS
{}.SH EXIT STATUS
.TP
.B 0
Success, or the gate passes.
.TP
.B 1
A check failed, or the gate blocks.
.TP
.B 2
The input is bad, or the result is inconclusive.
.SH FILES
.TP
.I specgate.yaml
The specs, services, test suites and policy of a project.
.TP
.I .specgate/history.db
The history of runs.
.SH SEE ALSO
.BR git (1)
)roff";

// roff would take these for commands, or print them as signs that no shell accepts.
std::string roff_text(std::string text) {
    constexpr auto escapes = std::to_array<std::pair<const char*, const char*>>({
        {"\\", "\\e"},
        {"-", "\\-"},
        {"'", "\\(aq"},
        {"`", "\\(ga"},
        {"~", "\\(ti"},
        {"^", "\\(ha"},
    });
    for (const auto& [sign, escape] : escapes) {
        text = replace_all(std::move(text), sign, escape);
    }
    return text.starts_with('.') ? "\\&" + text : text;
}

std::string roff_bold(const std::string& text) {
    return "\\fB" + roff_text(text) + "\\fR";
}

std::string roff_italic(const std::string& text) {
    return "\\fI" + roff_text(text) + "\\fR";
}

// "-H, --header HEADER"
std::string roff_flag(const Parameter& flag) {
    const std::string names = roff_bold(join(flag.names, ", "));
    return flag.placeholder.empty() ? names : names + " " + roff_italic(flag.placeholder);
}

std::string roff_item(const std::string& tag, const Parameter& parameter) {
    return fmt::format(".TP\n{}\n{}\n", tag, roff_text(parameter.help));
}

std::string roff_synopsis(const Usage& command) {
    std::string synopsis = roff_bold(command.path) + " [" + roff_italic("OPTIONS") + "]";
    for (const Parameter& flag : command.flags) {
        if (flag.is_required) {
            synopsis += " " + roff_flag(flag);
        }
    }
    for (const Parameter& argument : command.arguments) {
        const std::string name = roff_italic(argument.names.front());
        synopsis += argument.is_required ? " " + name : " [" + name + "]";
        synopsis += argument.repeats ? "..." : "";
    }
    return synopsis;
}

std::string roff_section(const Usage& command) {
    std::string section = fmt::format(".SS {}\n{}\n.PP\n{}.\n", roff_text(command.path),
                                      roff_synopsis(command), roff_text(command.summary));
    for (const Parameter& argument : command.arguments) {
        section += roff_item(roff_italic(argument.names.front()), argument);
    }
    for (const Parameter& flag : command.flags) {
        if (flag.names.back() != "--help") {
            section += roff_item(roff_flag(flag), flag);
        }
    }
    section += ".PP\nFor example:\n";
    for (const std::string& example : command.examples) {
        section += fmt::format(".RS 4\n{}\n.RE\n", roff_text(example));
    }
    return section;
}

}  // namespace

std::string manual_page(const Usage& program) {
    std::string flags;
    for (const Parameter& flag : program.flags) {
        flags += roff_item(roff_flag(flag), flag);
    }
    std::string sections;
    for (const Usage* command : flattened(program)) {
        if (command->subcommands.empty()) {
            sections += roff_section(*command);
        }
    }
    return fmt::format(page_frame, SPECGATE_VERSION, roff_text(program.summary), flags, sections);
}

}  // namespace specgate::inline cli::usage
