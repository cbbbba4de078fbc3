// Follows a command's failure through the script around it.
#include <algorithm>
#include <span>

#include "assertions/model/words.h"
#include "loosening/settings/commands/shell_commands.h"
#include "loosening/settings/commands/test_runs.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

using Commands = std::span<const ShellCommand>;
using Outcome = std::optional<SettingEffect>;

constexpr Outcome fails_script;
constexpr Outcome ignored = SettingEffect::ignores_failure;
constexpr Outcome retried = SettingEffect::retries;

struct FailureCourse {
    Outcome outcome;
    int line = 1;          // In the script, of what decides it.
    std::string spelling;  // What to look for from that line on.
};

constexpr std::string_view statement_lists =
    "program compound_statement subshell do_group if_statement elif_clause else_clause case_item "
    "command_substitution ERROR";

// Programs that succeed whatever they are fed.
constexpr std::string_view plain_filters = "tee cat tail head sed awk true sort uniq cut tr wc";

bool leaves_on_success(const ShellCommand& command) {
    return command.words[0] == "break" || exits_with_success(command);
}

void apply_set(const ShellCommand& command, ShellMode& mode) {
    bool turns_on = true;
    for (const std::string& word : command.words) {
        const bool is_option = word.starts_with('-') || word.starts_with('+');
        turns_on = is_option ? word[0] == '-' : turns_on;
        if ((is_option && contains(word, "e")) || word == "errexit") {
            mode.stops_on_error = turns_on;
        }
        mode.fails_pipes = word == "pipefail" ? turns_on : mode.fails_pipes;
    }
}

// Takes a failure from a command up through the statements that hold it.
class FailureTracer {
public:
    FailureTracer(const ShellScript& script, const ShellCommand& failing, ShellMode mode)
        : script_(script), failing_(failing), mode_(mode) {}

    FailureCourse follow() {
        for (const ShellCommand& earlier : Commands(script_.commands().data(), &failing_)) {
            if (exits_with_success(earlier) && earlier.path.size() == 2) {
                return {SettingEffect::stops_tests, earlier.node().line, "exit"};
            }
            if (earlier.words[0] == "set") {
                apply_set(earlier, mode_);
            }
        }
        for (size_t depth = failing_.path.size() - 1; depth > 0; --depth) {
            if (const auto course = course_in(*failing_.path[depth - 1], *failing_.path[depth])) {
                return *course;
            }
        }
        return {};
    }

private:
    Commands commands_after(const ShellNode& statement) const {
        const char* end = script_.text_after(statement).data();
        const auto is_later = [&](const auto& one) { return one.node().text.data() >= end; };
        return {std::ranges::find_if(script_.commands(), is_later), script_.commands().end()};
    }

    bool is_in_loop() const {
        return std::ranges::count(failing_.path, "do_group", &ShellNode::kind) > 0;
    }

    FailureCourse own(Outcome end) const { return {end, failing_.node().line, failing_.words[0]}; }

    FailureCourse course_as_condition(const ShellNode& condition) const {
        const Commands rest = commands_after(condition);
        if (is_in_loop() && std::ranges::any_of(rest, leaves_on_success)) {
            return own(retried);
        }
        return own(std::ranges::any_of(rest, passes_failure_on) ? fails_script : ignored);
    }

    // The handler may also note the failure in a variable, for the script to exit with later.
    Outcome end_after_or(const ShellNode& list, const ShellNode& left) const {
        const auto is_chain = [](const ShellNode* outer) { return outer->kind == "list"; };
        const auto inner = std::find(failing_.path.rbegin(), failing_.path.rend(), &list);
        const ShellNode& chain =
            **(std::find_if_not(inner + 1, failing_.path.rend(), is_chain) - 1);
        const Commands rest = commands_after(left);
        const Commands handler = rest.first(rest.size() - commands_after(chain).size());
        const auto reruns = [](const auto& one) { return find_runner(one.words).has_value(); };
        const auto assigns = [](const ShellCommand& one) { return contains(one.words[0], "="); };
        if (std::ranges::any_of(handler, reruns)) {
            return retried;
        }
        const Commands deciding = std::ranges::any_of(handler, assigns) ? rest : handler;
        return std::ranges::any_of(deciding, passes_failure_on) ? fails_script : ignored;
    }

    // `||`, `&&`, `|` and `&`.
    std::optional<FailureCourse> course_at_operator(const ShellNode& outer,
                                                    const ShellNode& inner) const {
        const std::string_view after = script_.text_after(inner);
        const size_t start = std::min(after.find_first_not_of(" \t\\\n"), after.size());
        const std::string symbol(after.substr(start, after.find_first_not_of("|&", start) - start));
        const Commands rest = commands_after(inner);
        const auto course = [&](Outcome end) {
            return FailureCourse{end, inner.last_line, symbol};
        };
        if (symbol == "&" && is_listed(outer.kind, statement_lists)) {
            return course(contains(after, "wait") ? fails_script : ignored);
        }
        if (rest.empty() || &inner == &outer.children.back()) {
            return std::nullopt;
        }
        // The grammar puts what follows `<<END` within that redirection.
        if (outer["redirect"]["operator"].text == "||") {
            return FailureCourse{end_after_or(outer, inner), inner.last_line, "||"};
        }
        if (outer.kind == "list" && symbol == "||") {
            return course(end_after_or(outer, inner));
        }
        if (outer.kind == "list" && leaves_on_success(rest[0]) && is_in_loop()) {
            return course(retried);
        }
        const bool is_lost = outer.kind == "pipeline" && !mode_.fails_pipes &&
                             !contains(after, "PIPESTATUS") &&
                             is_listed(rest[0].words[0], plain_filters);
        return is_lost ? std::optional(course(ignored)) : std::nullopt;
    }

    // Without `set -e`, only the last statement of a script or a branch decides.
    std::optional<FailureCourse> course_among_statements(const ShellNode& outer,
                                                         const ShellNode& inner) const {
        const ShellNode& next = outer.at(static_cast<size_t>(&inner - outer.children.data()) + 1);
        if (mode_.stops_on_error || next.kind.empty() || next.kind.ends_with("_clause")) {
            return std::nullopt;
        }
        const bool is_kept = contains(script_.text_after(inner), "$?") || next.text == "exit";
        return own(is_kept ? fails_script : ignored);
    }

    FailureCourse course_from_caller(const ShellNode& function) const {
        for (const ShellCommand& later : commands_after(function)) {
            if (later.words[0] == function["name"].text) {
                return FailureTracer(script_, later, mode_).follow();
            }
        }
        return {};
    }

    // What `outer` does when `inner` fails. Nothing if it just fails too.
    std::optional<FailureCourse> course_in(const ShellNode& outer, const ShellNode& inner) const {
        if (outer.kind == "function_definition") {
            return course_from_caller(outer);
        }
        if (outer.kind == "while_statement" && inner.field == "condition") {
            return own(retried);
        }
        const bool is_negated = inner.kind == "negated_command" && outer.kind != "list";
        if (is_negated || inner.field == "condition" ||
            (outer.kind == "elif_clause" && &inner == outer.children.data())) {
            return course_as_condition(inner);
        }
        // `echo "$(pytest)"` and `local out=$(pytest)` have a status of their own.
        if (is_listed(outer.kind, "command declaration_command process_substitution") &&
            inner.kind != "subshell") {
            return own(ignored);
        }
        const auto course = course_at_operator(outer, inner);
        const bool is_statement = is_listed(outer.kind, statement_lists);
        return !course && is_statement ? course_among_statements(outer, inner) : course;
    }

    const ShellScript& script_;
    const ShellCommand& failing_;
    ShellMode mode_;
};

}  // namespace

std::optional<Setting> follow_failure(const ShellScript& script, const ShellCommand& failing,
                                      ShellMode mode, Position start) {
    const auto [outcome, line, spelling] = FailureTracer(script, failing, mode).follow();
    start.line += line - 1;
    if (!outcome) {
        return std::nullopt;
    }
    return outcome == retried
               ? retries_at(start, spelling)
               : Setting{.effect = *outcome, .position = start, .spelling = spelling};
}

}  // namespace specgate::inline loosening
