// Tells which test runner a command starts, directly or through a task such as `npm run NAME`.
#include <algorithm>
#include <span>

#include "assertions/model/lists.h"
#include "assertions/model/words.h"
#include "loosening/settings/commands/test_runs.h"
#include "loosening/settings/rules/file_roles.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline loosening {
namespace {

using WordSpan = std::span<const std::string>;

struct Runner {
    std::string tool;
    Pattern command;
    Pattern files;
};

Runner runner(const char* tool, const std::string& command, const std::string& extensions) {
    return {tool, Pattern("^(?:" + command + ")(?: |$)"), Pattern("\\.(?:" + extensions + ")$")};
}

// The first row that fits wins, so wrappers such as tox and coverage tools come last.
const std::vector<Runner>& runners() {
    const char* const script = "[cm]?[jt]sx?";
    static const std::vector<Runner> table = {
        runner("specgate", "specgate (gate|test|compare)", ""),
        runner("pytest", R"(pytest(-3)?|py\.test)", "py"),
        runner("unittest", R"(unittest|nose2|nosetests|(manage|setup)\.py test|django test)", "py"),
        runner("jest", R"(jest(\.js)?|react-scripts test)", script),
        runner("vitest", "vitest", script),
        runner("mocha", "_?mocha", script),
        runner("ava", "ava", script),
        runner("playwright", "playwright test", script),
        runner("cypress", "cypress run", script),
        runner("node",
               "(node|tsx) (.* )?--test|tap|tape|borp|uvu|jasmine|karma start|(deno|ng) test",
               script),
        runner("go", "go test|gotestsum|ginkgo", "go"),
        runner("cargo", R"((cargo|cross) (.* )?(test|nextest run|llvm-cov|tarpaulin))", "rs"),
        runner("maven", R"(mvnw?(\.cmd)? (.* )?(test|verify|install|package))", "java|kt"),
        runner(
            "gradle",
            R"(gradlew?(\.bat)? (.* )?(?<!-x )([\w:]*[tT]est|(\S*:)?(check|build|connectedCheck)))",
            "java|kt"),
        runner("ctest", "ctest", "c|cc|cpp|cxx"),
        runner("gtest", R"(\w+_(unit)?tests?(\.exe)?|\S+ (.* )?--gtest_\S+)", "c|cc|cpp|cxx"),
        runner("dotnet", "dotnet test", "cs"),
        runner("rspec", "rspec|(rake|rails) (test|spec)|rake$", "rb"),
        runner("phpunit", "phpunit", "php"),
        runner("tox", R"([tn]ox(?!.* -[es] ?(lint|doc|flake|mypy|typ|format|style|pre|build)))",
               "py"),
        runner("coverage", R"(coverage report (.* )?--fail-under\S*)", ""),
        runner("nyc", "(nyc|c8) (.* )?(--)?check-coverage", ""),
    };
    return table;
}

bool is_launcher(const std::string& word) {
    static const Pattern launcher(
        R"(^(python[\d.]*|py|coverage|poetry|pipenv|pdm|hatch|uvx?|conda|npx|npm|pnpm|yarn|bunx?|)"
        R"(node|go|nyc|istanbul|c8|cross-env|dotenv|env|bundle|sudo|time|timeout|nice|exec|xvfb-run|retry|)"
        R"(travis_retry|travis_wait|docker|docker-compose|podman|sh|bash|php|valgrind|\$.*|\{.*)$)");
    return launcher.matches(file_name_of(word));
}

// The indexes at which the command proper may begin.
std::vector<size_t> starts_in(WordSpan words) {
    std::vector<size_t> starts{0};
    for (size_t at = 1; at < words.size() && is_launcher(words[0]); ++at) {
        if (is_listed(words[at - 1], "install add i ci uninstall build pull")) {
            break;
        }
        if (!is_listed(words[at - 1], "--with --group --extra --name --package")) {
            starts.push_back(at);
        }
    }
    return starts;
}

bool is_subcommand(const std::string& word) {
    return is_listed(word, "test run nextest start spec gate");
}

TestRun run_of(const Runner& runner, WordSpan words) {
    TestRun run{.tool = runner.tool, .spelling = file_name_of(words[0])};
    run.task = runner.tool == "specgate" ? words[1] : "";
    WordSpan arguments = words.subspan(1);
    const bool takes_paths_at_once =
        is_listed(run.spelling, "pytest py.test mocha _mocha jest ava rspec");
    while (!takes_paths_at_once && !arguments.empty() && is_subcommand(arguments[0])) {
        arguments = arguments.subspan(1);
    }
    run.arguments.assign(arguments.begin(), arguments.end());
    return run;
}

std::vector<TestRun> tasks_at(WordSpan words) {
    const std::string program = file_name_of(words[0]);
    if (program.ends_with(".sh") || (words[0].starts_with("./") && !contains(program, "."))) {
        const bool names_step = words.size() > 1 && is_named_for_tests(words[1]);
        return {{.task = "sh " + program + (names_step ? " " + words[1] : ""),
                 .arguments = {words.begin() + 1, words.end()},
                 .spelling = program}};
    }
    const bool is_npm = is_listed(program, "npm yarn pnpm bun");
    const bool is_list = is_listed(program, "run-s run-p npm-run-all");
    if (!is_npm && !is_list && !is_listed(program, "make just task $(MAKE)")) {
        return {};
    }
    std::vector<TestRun> tasks;
    for (size_t at = 1; at < words.size(); ++at) {
        const std::string& word = words[at];
        const bool is_value = is_listed(words[at - 1], "-C -f -w --prefix --filter");
        if (word.starts_with('-') || contains(word, "=") || is_value || word.starts_with("run")) {
            continue;
        }
        tasks.push_back({.task = (is_npm || is_list ? "npm " : "make ") + word, .spelling = word});
        if (is_npm) {
            const WordSpan arguments = words.subspan(at + 1);
            tasks.back().arguments.assign(arguments.begin(), arguments.end());
            break;
        }
    }
    return tasks;
}

constexpr size_t max_runs_per_task = 50;

using Runs = std::vector<TestRun>;

bool may_run_tests(const std::string& task) {
    return is_named_for_tests(task) || has_word(task, "ci verify validate coverage cov");
}

// A run within a task, with the place, arguments and settings of the `call` of that task.
TestRun called_by(const TestRun& call, TestRun run) {
    TestRun extra = call;
    extra.tool = run.tool;
    extra.arguments = call.task.starts_with("npm ") ? call.arguments : std::vector<std::string>();
    append(run.settings, settings_in_arguments(extra));
    append(run.settings, call.settings);
    run.scope = call.scope;
    run.is_in_ci = call.is_in_ci;
    run.position = call.position;
    run.spelling = call.spelling;
    return run;
}

class TaskResolver {
public:
    explicit TaskResolver(const Runs& runs) {
        for (const TestRun& run : runs) {
            bodies_[run.scope][run.position.file].push_back(&run);
        }
    }

    Runs resolve(const TestRun& run) {
        const auto as_called = [&](const TestRun& inner) { return called_by(run, inner); };
        Runs resolved = transformed(run.tool.empty() ? runs_of(run) : Runs(), as_called);
        if (resolved.empty() && (!run.tool.empty() || may_run_tests(run.task))) {
            TestRun& own = resolved.emplace_back(run);
            append(own.settings, settings_in_arguments(run));
            own.variables.clear();
        }
        return resolved;
    }

private:
    // The task is looked up in the caller's file, then in the root; a shell script in any folder.
    Runs runs_of(const TestRun& call) {
        const auto& files = bodies_[call.task];
        auto body = files.find(call.position.file);
        if (body == files.end()) {
            body = std::ranges::find_if(files, [&](const auto& file) {
                return folder_of(file.first).empty() || call.task.starts_with("sh ");
            });
        }
        if (body == files.end()) {
            return {};
        }
        // A task that calls itself finds its own entry, still empty, which ends the recursion.
        const auto [known, is_new] = resolved_.try_emplace({call.task, body->first});
        if (is_new) {
            Runs runs;
            for (const TestRun* inner : body->second) {
                append(runs, resolve(*inner));
            }
            runs.resize(std::min(runs.size(), max_runs_per_task));
            known->second = std::move(runs);
        }
        return known->second;
    }

    std::map<std::string, std::map<std::string, std::vector<const TestRun*>>> bodies_;
    std::map<std::pair<std::string, std::string>, Runs> resolved_;  // By task and file.
};

}  // namespace

std::optional<TestRun> find_runner(const std::vector<std::string>& words) {
    for (const Runner& runner : runners()) {
        for (const size_t start : starts_in(words)) {
            std::vector<std::string> command(words.begin() + static_cast<std::ptrdiff_t>(start),
                                             words.end());
            const bool is_program =
                runner.tool != "gtest" || (start == 0 && contains(command[0], "/"));
            command[0] = split(file_name_of(command[0]), '@')[0];
            if (is_program && runner.command.matches(join(command, " "))) {
                return run_of(runner, command);
            }
        }
    }
    return std::nullopt;
}

std::vector<TestRun> find_tasks(const std::vector<std::string>& words) {
    for (const size_t start : starts_in(words)) {
        std::vector<TestRun> tasks = tasks_at(WordSpan(words).subspan(start));
        if (!tasks.empty()) {
            return tasks;
        }
    }
    return {};
}

bool is_named_for_tests(std::string_view task) {
    return (has_word(task, "test tests e2e unittest") || task == "make check") &&
           !has_word(task,
                     "lint build install setup deps clean types typescript watch report reporter "
                     "results");
}

bool runs_file(std::string_view tool, std::string_view path) {
    const auto runner = std::ranges::find(runners(), tool, &Runner::tool);
    return runner == runners().end() || runner->files.matches(path);
}

bool share_language(std::string_view tool, std::string_view other) {
    const auto first = std::ranges::find(runners(), tool, &Runner::tool);
    const auto second = std::ranges::find(runners(), other, &Runner::tool);
    return first != runners().end() && second != runners().end() &&
           first->files.source() == second->files.source();
}

std::vector<TestRun> resolve_tasks(const std::vector<TestRun>& runs) {
    TaskResolver resolver(runs);
    Runs resolved;
    for (const TestRun& run : runs) {
        append(resolved, resolver.resolve(run));
    }
    for (TestRun& run : resolved) {
        std::erase_if(run.settings, [&](const Setting& setting) {
            return setting.tool == "specgate" && setting.effect == SettingEffect::condition &&
                   run.tool != setting.tool;
        });
    }
    return resolved;
}

}  // namespace specgate::inline loosening
