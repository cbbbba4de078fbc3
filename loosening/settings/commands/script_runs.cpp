#include "loosening/settings/commands/script_runs.h"

#include <algorithm>
#include <cctype>

#include "assertions/model/words.h"
#include "loosening/settings/commands/runners.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

constexpr size_t max_expanded_bytes = 20'000;

using Words = std::vector<std::string>;

// The name in the reference that `text` starts with, and the reference's length.
std::pair<std::string, size_t> variable_at(std::string_view text) {
    constexpr std::string_view from_workflow = "${{ env.";
    const bool has_brackets = text.starts_with("${") || text.starts_with("$(");
    const size_t start =
        text.starts_with(from_workflow) ? from_workflow.size() : (has_brackets ? 2 : 1);
    size_t end = start;
    while (end < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[end])) != 0 || text[end] == '_')) {
        ++end;
    }
    const std::string_view closer = start > 2 ? " }}" : (text.starts_with("$(") ? ")" : "}");
    if (has_brackets && !text.substr(end).starts_with(closer)) {
        return {"", 1};
    }
    return {std::string(text.substr(start, end - start)), end + (has_brackets ? closer.size() : 0)};
}

bool is_assignment(const std::string& word) {
    static const Pattern assignment(R"(^[A-Za-z_]\w*=)");
    return assignment.matches(word);
}

// Moves the leading assignments into `variables`.
Words take_assignments(const Words& words, Variables& variables) {
    Words rest;
    for (const std::string& word : words) {
        const std::string expanded = expand_known(word, variables);
        if (rest.empty() && is_assignment(expanded)) {
            const size_t sign = expanded.find('=');
            variables[expanded.substr(0, sign)] = expanded.substr(sign + 1);
        } else if (word.starts_with('$') && expanded != word) {
            std::ranges::move(split_arguments(expanded), std::back_inserter(rest));
        } else if (!rest.empty() || !is_one_of(word, {"export", "env", "cross-env"})) {
            rest.push_back(expanded);
        }
    }
    return rest;
}

Settings settings_of_course(const std::vector<ShellCommand>& commands, size_t index, ShellMode mode,
                            Position start) {
    const FailureCourse course = follow_failure(commands, index, mode);
    const ShellCommand& cause = commands[course.cause];
    start.line += cause.line;
    const std::string spelling = cause.joiner == ";" ? cause.words[0] : cause.joiner;
    switch (course.match) {
        case FailureFate::ignored:
            return {setting_around(Effect::ignores_failure, "", start, spelling)};
        case FailureFate::retried: return {setting_around(Effect::retries, "1", start, spelling)};
        case FailureFate::never_reached:
            return {setting_around(Effect::stops_tests, "", start, spelling)};
        case FailureFate::fails_script: break;
    }
    return {};
}

// `sh -c "..."` and its like.
Words inner_scripts_of(const Words& words) {
    Words scripts;
    for (size_t at = 1; at < words.size(); ++at) {
        const bool follows_shell =
            at > 1 && words[at - 2].ends_with("sh") && words[at - 1].ends_with('c');
        if (follows_shell || words[0] == "concurrently") {
            scripts.push_back(words[at]);
        }
    }
    return scripts;
}

std::vector<TestRun> runs_started_by(const Words& words, const TestRun& place) {
    std::vector<TestRun> runs;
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
                     std::vector<TestRun>& runs) {
    const std::vector<ShellCommand> commands = split_commands(script);
    Variables variables = place.variables;
    for (size_t index = 0; index < commands.size(); ++index) {
        TestRun here = place;
        here.variables = variables;
        here.position.line += commands[index].line;
        const Words words = take_assignments(commands[index].words, here.variables);
        if (words.empty()) {
            variables = here.variables;
            continue;
        }
        if (index > 0 && commands[index - 1].joiner == "||" &&
            find_runner(commands[index - 1].words)) {
            continue;  // It is a second attempt, and no run of its own.
        }
        if (has_word(words[0], {"retry"})) {
            here.settings.push_back(setting_around(Effect::retries, "1", here.position, words[0]));
        }
        for (TestRun& run : runs_started_by(words, here)) {
            std::ranges::move(settings_of_course(commands, index, mode, place.position),
                              std::back_inserter(run.settings));
            runs.push_back(std::move(run));
        }
    }
}

Setting setting_around(Effect effect, const std::string& value, const Position& position,
                       const std::string& spelling) {
    return {.effect = effect,
            .value = value,
            .amount = std::strtod(value.c_str(), nullptr),
            .position = position,
            .spelling = spelling};
}

std::string expand_known(std::string_view text, const Variables& variables) {
    std::string expanded;
    while (contains(text, "$") && expanded.size() < max_expanded_bytes) {
        const size_t sign = text.find('$');
        const auto [name, length] = variable_at(text.substr(sign));
        const auto known = variables.find(name);
        expanded += text.substr(0, sign);
        expanded += known != variables.end() ? known->second : text.substr(sign, length);
        text.remove_prefix(sign + length);
    }
    return expanded.append(text);
}

}  // namespace specgate::inline loosening
