// Tells which test runner a command starts, directly or through a task such as `npm run NAME`.
#include <algorithm>
#include <span>

#include "assertions/model/change.h"
#include "assertions/model/words.h"
#include "loosening/settings/commands/test_runs.h"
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
    const std::string gradle_task = R"(([\w:]*[tT]est|(\S*:)?(check|build|connectedCheck)))";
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
        runner("go", "(rich)?go test|gotest(sum)?|ginkgo", "go"),
        runner("cargo", R"((cargo|cross) (.* )?(test|nextest run|llvm-cov|tarpaulin))", "rs"),
        runner("maven", R"(mvnw?(\.cmd)? (.* )?(test|verify|install|package))", "java|kt"),
        runner("gradle", R"(gradlew?(\.bat)? (.* )?(?<!-x ))" + gradle_task, "java|kt"),
        runner("ctest", "ctest", "c|cc|cpp|cxx"),
        runner("meson", "(meson|ninja( -C \\S+)?) test", "c|cc|cpp|cxx"),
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

TestRun run_of(const Runner& runner, WordSpan words) {
    TestRun run{.tool = runner.tool, .spelling = file_name_of(words[0])};
    run.task = runner.tool == "specgate" ? words[1] : "";
    WordSpan arguments = words.subspan(1);
    const bool takes_paths_at_once =
        is_listed(run.spelling, "pytest py.test mocha _mocha jest ava rspec");
    while (!takes_paths_at_once && !arguments.empty() &&
           is_listed(arguments[0], "test run nextest start spec gate")) {
        arguments = arguments.subspan(1);
    }
    run.arguments.assign(arguments.begin(), arguments.end());
    return run;
}

TestRuns tasks_at(WordSpan words) {
    const std::string program = file_name_of(words[0]);
    if (program.ends_with(".sh") || (words[0].starts_with("./") && !contains(program, "."))) {
        const bool names_step = words.size() > 1 && is_named_for_tests(words[1]);
        return {{.task = "sh " + program + (names_step ? " " + words[1] : ""),
                 .arguments = {words.begin() + 1, words.end()},
                 .spelling = program}};
    }
    const bool is_npm = is_listed(program, "npm yarn pnpm bun");
    const bool runs_several = is_listed(program, "run-s run-p npm-run-all");
    if (!is_npm && !runs_several && !is_listed(program, "make just task $(MAKE)")) {
        return {};
    }
    TestRuns tasks;
    for (size_t at = 1; at < words.size(); ++at) {
        const std::string& word = words[at];
        const bool is_value = is_listed(words[at - 1], "-C -f -w --prefix --filter");
        if (word.starts_with('-') || contains(word, "=") || is_value || word.starts_with("run")) {
            continue;
        }
        tasks.push_back(
            {.task = (is_npm || runs_several ? "npm " : "make ") + word, .spelling = word});
        if (is_npm) {
            const WordSpan arguments = words.subspan(at + 1);
            tasks.back().arguments.assign(arguments.begin(), arguments.end());
            break;
        }
    }
    return tasks;
}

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

TestRuns find_tasks(const std::vector<std::string>& words) {
    for (const size_t start : starts_in(words)) {
        TestRuns tasks = tasks_at(WordSpan(words).subspan(start));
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

}  // namespace specgate::inline loosening
