// Finds the test runs in a shell script.
#include <algorithm>

#include "assertions/model/words.h"
#include "loosening/settings/commands/shell_guards.h"
#include "loosening/settings/commands/test_runs.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

using Words = std::vector<std::string>;

// Whether any word of a line could start a run of tests.
bool may_run_tests_in(const std::string& line) {
    constexpr std::ptrdiff_t longest_command = 12;
    const Words words = split(line, ' ');
    for (auto word = words.begin(); word != words.end(); ++word) {
        Words command(word, word + std::min(longest_command, words.end() - word));
        command[0].erase(0, command[0].find_last_of("(`'\";&|\t") + 1);
        const TestRuns tasks = find_tasks(command);
        if (find_runner(command) || (!tasks.empty() && is_named_for_tests(tasks[0].task))) {
            return true;
        }
    }
    return false;
}

// Where the grammar is lost, as in PowerShell, each line that may run tests is read by itself.
void add_runs_in_gap(const ConfigEntry& gap, TestRun place, ShellMode mode, TestRuns& runs) {
    const int first_line = place.position.line + gap.line - 1;
    for (const NumberedLine& line : joined_lines_of(gap.value)) {
        place.position.line = first_line + line.number - 1;
        if (!may_run_tests_in(expand_known(line.text, place.variables))) {
            continue;
        }
        if (!gaps_in(ShellScript(line.text).syntax(), line.text).empty()) {
            runs.push_back({.position = place.position, .unparsed = line.text});
        } else if (std::ranges::count(runs, place.position, &TestRun::position) == 0) {
            add_script_runs(line.text, place, mode, runs);
        }
    }
}

// `sh -c "..."` and its like.
Words inner_scripts_of(const Words& words) {
    Words scripts;
    for (size_t at = 1; at < words.size(); ++at) {
        const bool follows_shell =
            at > 1 && words[at - 2].ends_with("sh") && words[at - 1].ends_with('c');
        if (follows_shell || is_listed(words[0], "concurrently eval")) {
            scripts.push_back(words[at]);
        }
    }
    return scripts;
}

TestRuns runs_started_by(const Words& words, const TestRun& place) {
    TestRuns runs;
    if (const Words scripts = inner_scripts_of(words); !scripts.empty()) {
        TestRun inner = place;
        inner.variables.clear();  // They are expanded already.
        for (const std::string& script : scripts) {
            add_script_runs(script, inner, {}, runs);
        }
        return runs;
    }
    const std::optional<TestRun> runner = find_runner(words);
    for (const TestRun& found : runner ? std::vector{*runner} : find_tasks(words)) {
        TestRun& run = runs.emplace_back(place);
        run.tool = found.tool;
        run.task = found.task;
        run.arguments = found.arguments;
        run.spelling = found.spelling;
    }
    return runs;
}

}  // namespace

void add_script_runs(const std::string& script, const TestRun& place, ShellMode mode,
                     TestRuns& runs) {
    const ShellScript parsed(script);
    const std::vector<ShellCommand>& commands = parsed.commands();
    Variables variables = place.variables;
    for (size_t index = 0; index < commands.size(); ++index) {
        TestRun here = place;
        here.variables = variables;
        here.position.line += commands[index].node().line - 1;
        const Words words = take_assignments(commands[index].words, here.variables);
        if (words.empty()) {
            variables = here.variables;
            continue;
        }
        if (index > 0 && trim(parsed.text_before(commands[index].node())).ends_with("||") &&
            find_runner(commands[index - 1].words)) {
            continue;  // It is a second attempt, and no run of its own.
        }
        if (has_word(words[0], "retry")) {
            here.settings.push_back(retries_at(here.position, words[0]));
        }
        for (TestRun& run : runs_started_by(words, here)) {
            if (const auto fate = follow_failure(parsed, commands[index], mode, place.position)) {
                run.settings.push_back(*fate);
            } else if (const auto guard = find_guard(parsed, commands[index], place.position)) {
                run.settings.push_back(*guard);
            }
            runs.push_back(std::move(run));
        }
    }
    TestRun at_end = place;
    at_end.variables = variables;
    for (const ConfigEntry& gap : gaps_in(parsed.syntax(), script)) {
        add_runs_in_gap(gap, at_end, mode, runs);
    }
}

}  // namespace specgate::inline loosening
