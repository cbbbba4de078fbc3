#include "loosening/settings/commands/exit_status.h"

#include <algorithm>
#include <optional>
#include <span>

#include "assertions/model/words.h"
#include "loosening/settings/commands/runners.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

using Commands = std::span<const ShellCommand>;

int depth_change_of(const ShellCommand& command) {
    const std::string& word = command.words[0];
    if (is_one_of(word, {"(", "{", "if", "do", "case"})) {
        return 1;
    }
    return is_one_of(word, {")", "}", "fi", "done", "esac"}) ? -1 : 0;
}

bool mentions_text(Commands commands, std::string_view text) {
    return std::ranges::any_of(commands, [&](const ShellCommand& command) {
        return contains(join(command.words, " "), text);
    });
}

bool exits_with_success(const ShellCommand& command) {
    return command.words == std::vector<std::string>{"exit", "0"};
}

bool passes_failure_on(const ShellCommand& command) {
    const std::string& word = command.words[0];
    if (word == "exit" || word == "return") {
        return command.words.back() != "0";
    }
    return word == "false" || has_word(word, {"die", "fail", "fatal", "abort", "error"});
}

// A failure may also be noted in a variable, for the script to exit with later.
bool handles_failure(Commands handler, Commands rest) {
    const auto assigns = [](const ShellCommand& command) {
        return contains(command.words[0], "=");
    };
    return std::ranges::any_of(handler, passes_failure_on) ||
           (std::ranges::any_of(handler, assigns) && std::ranges::any_of(rest, passes_failure_on));
}

// The first command, or the group that it opens, and what is chained to that.
Commands first_statement_of(Commands commands) {
    int depth = 0;
    for (size_t at = 0; at < commands.size(); ++at) {
        depth += depth_change_of(commands[at]);
        if (depth <= 0 && commands[at].joiner == ";") {
            return commands.first(at + 1);
        }
    }
    return commands;
}

ShellMode mode_after(Commands commands, ShellMode mode) {
    for (const ShellCommand& command : commands) {
        bool turns_on = true;
        for (const std::string& word :
             command.words[0] == "set" ? command.words : std::vector<std::string>()) {
            const bool is_option = word.starts_with('-') || word.starts_with('+');
            turns_on = is_option ? word[0] == '-' : turns_on;
            if ((is_option && contains(word, "e")) || word == "errexit") {
                mode.stops_on_error = turns_on;
            }
            mode.fails_pipes = word == "pipefail" ? turns_on : mode.fails_pipes;
        }
    }
    return mode;
}

std::optional<size_t> find_early_exit(Commands before) {
    int depth = 0;
    for (size_t at = 0; at < before.size(); ++at) {
        depth += depth_change_of(before[at]);
        const bool is_chained = at > 0 && before[at - 1].joiner != ";";
        if (depth == 0 && !is_chained && exits_with_success(before[at])) {
            return at;
        }
    }
    return std::nullopt;
}

bool is_in_loop(Commands before) {
    const auto count = [&](const char* word) {
        return std::ranges::count_if(before, [&](const auto& one) { return one.words[0] == word; });
    };
    return count("do") > count("done");
}

bool leaves_on_success(const ShellCommand& command) {
    return command.words[0] == "break" || exits_with_success(command);
}

FailureFate match_as_condition(Commands before, Commands rest) {
    const bool repeats = is_in_loop(before) && std::ranges::any_of(rest, leaves_on_success);
    if (repeats || mentions_text(before.last(std::min<size_t>(2, before.size())), "until") ||
        (before.size() > 1 && before[before.size() - 2].words[0] == "while")) {
        return FailureFate::retried;
    }
    return std::ranges::any_of(rest, passes_failure_on) ? FailureFate::fails_script
                                                        : FailureFate::ignored;
}

FailureFate match_after_or(Commands rest) {
    const Commands handler = first_statement_of(rest);
    if (std::ranges::any_of(handler,
                            [](const auto& one) { return find_runner(one.words).has_value(); })) {
        return FailureFate::retried;
    }
    return handles_failure(handler, rest) ? FailureFate::fails_script : FailureFate::ignored;
}

// Without `set -e`, only the last command of a script or a branch decides.
bool outlives_next(Commands rest) {
    const bool ends_branch =
        depth_change_of(rest[0]) < 0 || is_one_of(rest[0].words[0], {"else", "elif", ";;"});
    return ends_branch || mentions_text(rest, "$?") ||
           rest[0].words == std::vector<std::string>{"exit"};
}

// Nothing where the failure goes on to the next command.
std::optional<FailureFate> match_at(Commands commands, size_t at, ShellMode mode) {
    const std::string& joiner = commands[at].joiner;
    const Commands rest = commands.subspan(at + 1);
    if (joiner == "&") {
        return mentions_text(rest, "wait") ? FailureFate::fails_script : FailureFate::ignored;
    }
    if (rest.empty()) {
        return FailureFate::fails_script;
    }
    const std::string& next = rest[0].words[0];
    if (joiner == "||") {
        return match_after_or(rest);
    }
    if (joiner == "|" && !mode.fails_pipes && !mentions_text(rest, "PIPESTATUS") &&
        is_one_of(next, {"tee", "cat", "tail", "head", "sed", "awk", "true"})) {
        return FailureFate::ignored;
    }
    if (joiner == "&&" && leaves_on_success(rest[0]) && is_in_loop(commands.first(at))) {
        return FailureFate::retried;
    }
    if (joiner != ";" || next == ")" || next == "}") {
        return std::nullopt;
    }
    const bool is_function_end = commands[at].words[0] == "}";
    return mode.stops_on_error || is_function_end || outlives_next(rest) ? FailureFate::fails_script
                                                                         : FailureFate::ignored;
}

}  // namespace

FailureCourse follow_failure(const std::vector<ShellCommand>& commands, size_t failing,
                             ShellMode mode) {
    const Commands before = Commands(commands).first(failing);
    if (const std::optional<size_t> exit = find_early_exit(before)) {
        return {FailureFate::never_reached, *exit};
    }
    if (!before.empty() && is_one_of(before.back().words[0], {"if", "elif", "until", "!"})) {
        return {match_as_condition(before, Commands(commands).subspan(failing + 1)), failing};
    }
    mode = mode_after(before, mode);
    for (size_t at = failing;; ++at) {
        if (const std::optional<FailureFate> match = match_at(commands, at, mode)) {
            return {*match, at};
        }
    }
}

}  // namespace specgate::inline loosening
