#include "loosening/settings/commands/shell_guards.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "assertions/model/words.h"
#include "loosening/settings/commands/test_runs.h"
#include "specs/schemas/pattern.h"

namespace specgate::inline loosening {
namespace {

bool lies_in(const ShellCommand& command, const ShellNode& node) {
    return std::ranges::find(command.path, &node) != command.path.end();
}

bool runs_tests_or_fails(const ShellCommand& command) {
    const auto is_for_tests = [](const TestRun& call) { return is_named_for_tests(call.task); };
    return passes_failure_on(command) || find_runner(command.words).has_value() ||
           std::ranges::any_of(find_tasks(command.words), is_for_tests);
}

// A script that picks its work by its arguments leaves the choice to its caller.
bool asks_for_arguments(const ShellNode& statement) {
    static const Pattern argument(R"(\$\{?[1-9#@*])");
    return argument.matches(statement.text.substr(0, statement.text.find('\n')));
}

bool is_arm(const ShellNode& node) {
    return is_listed(node.kind, "elif_clause else_clause case_item");
}

// The arm that is taken if no other is.
bool is_last_resort(const ShellNode& node) {
    return node.kind == "else_clause" || (node.kind == "case_item" && node["value"].text == "*");
}

// Whether an `if` or a `case` has a way through it that runs no tests and does not fail.
bool has_idle_arm(const ShellScript& script, const ShellNode& statement) {
    const auto is_busy = [&](const ShellNode& part) {
        return std::ranges::any_of(script.commands(), [&](const ShellCommand& command) {
            return lies_in(command, part) && runs_tests_or_fails(command);
        });
    };
    const auto is_idle_arm = [&](const ShellNode& part) { return is_arm(part) && !is_busy(part); };
    // What follows `then` has no node of its own.
    const auto is_busy_at_first = [&](const ShellNode& part) {
        return !is_arm(part) && is_busy(part);
    };
    const std::vector<ShellNode>& parts = statement.children;
    return std::ranges::none_of(parts, is_last_resort) || std::ranges::any_of(parts, is_idle_arm) ||
           (statement.kind == "if_statement" && std::ranges::none_of(parts, is_busy_at_first));
}

// Whether `outer` may go on without `inner`, which is one of its parts.
bool may_pass_over(const ShellScript& script, const ShellNode& outer, const ShellNode& inner) {
    if (is_listed(outer.kind, "if_statement case_statement")) {
        return inner.field != "condition" && has_idle_arm(script, outer);
    }
    const ShellNode& first = outer.at(0);
    const bool is_question = first.kind == "test_command" || first.text.starts_with("test ");
    return outer.kind == "list" && &inner != &first && is_question;
}

// The outermost statement that decides whether the command runs, or null.
const ShellNode* find_branch_around(const ShellScript& script, const ShellCommand& command) {
    for (size_t depth = 0; depth + 1 < command.path.size(); ++depth) {
        const ShellNode& outer = *command.path[depth];
        if (!asks_for_arguments(outer) && may_pass_over(script, outer, *command.path[depth + 1])) {
            return &outer;
        }
    }
    return nullptr;
}

// The statement that may end the script with success before it comes to `run`, or null.
const ShellNode* find_early_exit(const ShellScript& script, const ShellCommand& run) {
    for (const ShellCommand& earlier : std::span(script.commands().data(), &run)) {
        const ShellNode* branch =
            exits_with_success(earlier) ? find_branch_around(script, earlier) : nullptr;
        if (branch != nullptr && branch == earlier.path[1]) {
            return branch;
        }
    }
    return nullptr;
}

}  // namespace

std::optional<Setting> find_guard(const ShellScript& script, const ShellCommand& run,
                                  Position start) {
    const ShellNode* branch = find_branch_around(script, run);
    const ShellNode* guard = branch != nullptr ? branch : find_early_exit(script, run);
    if (guard == nullptr) {
        return std::nullopt;
    }
    start.line += guard->line - 1;
    return Setting{.effect = SettingEffect::condition,
                   .key = std::string(shell_guard_key),
                   .value = std::string(shell_guard_key),
                   .position = std::move(start)};
}

}  // namespace specgate::inline loosening
