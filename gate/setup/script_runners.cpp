// The runners of Python and Node.js, whose command depends on more than the manifest's name.
#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "gate/setup/runners.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/pattern.h"
#include "support/error.h"
#include "support/process.h"
#include "support/text.h"

namespace specgate::setup {
namespace {

struct NodeRunner {
    const char* name;
    const char* sign;  // In package.json.
    const char* run;
    bool runs_inner_projects = false;
    const char* reporter = "";  // A package that it needs for a report.
};

// Each overrides a setting that would stop it at the first failure.
constexpr auto node_runners = std::to_array<NodeRunner>({
    // Only the console tells of an unhandled error.
    {"vitest", R"("vitest")",
     R"(npx vitest run --bail=0 --reporter=default --reporter=junit --outputFile.junit="$REPORT_DIR/vitest.xml")",
     true},
    // By default, the report does not say which file a test is in.
    {"jest", R"("jest")",
     R"(JEST_JUNIT_OUTPUT_DIR="$REPORT_DIR" JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=true )"
     R"(JEST_JUNIT_SUITE_NAME='{filepath}' )"
     "npx jest --ci --bail=0 --reporters=default --reporters=jest-junit",
     true, "jest-junit"},
    {"mocha", R"("mocha")",
     R"(npx mocha --no-bail --reporter xunit --reporter-option output="$REPORT_DIR/mocha.xml")"},
    {"ava", R"("ava")", R"(npx ava --no-fail-fast --tap > "$REPORT_DIR/ava.tap")"},
    {"playwright", R"("@playwright/test")",
     R"(PLAYWRIGHT_JUNIT_OUTPUT_NAME="$REPORT_DIR/playwright.xml" )"
     "npx playwright test --max-failures=0 --reporter=dot,junit"},
    {"node", "node --test",
     R"(node --test --test-reporter=junit --test-reporter-destination="$REPORT_DIR/node.xml")",
     true},
});

// Away from the repository, so that none of its code runs.
bool succeeds(const std::string& command) {
    return Process({{"sh", "-c", command}, "/"}).wait() == 0;
}

struct Python {
    std::string pytest;  // Empty if it is not installed.
    std::string setup;
};

// Base gets a copy of the environment, unless the change alters what belongs in it.
Python in_environment(const Survey& survey, const std::string& folder, const std::string& name) {
    std::string packages;
    for (const std::string& file : survey.find("./requirements*.txt", folder)) {
        packages += " -r " + shell_quote(file.substr(file.rfind('/') + 1));
    }
    const bool is_package =
        survey.has(path_in(folder, "pyproject.toml")) || survey.has(path_in(folder, "setup.py"));
    packages += packages.empty() && is_package ? " -e ." : "";
    return {
        name + "/bin/python -m pytest",
        fmt::format("test -d {0} || {{ python3 -m venv {0} && {0}/bin/pip install pytest{1}; }}",
                    name, packages)};
}

Python find_python(const Survey& survey, const std::string& folder) {
    if (survey.has(path_in(folder, "uv.lock")) && succeeds("command -v uv")) {
        return {"uv run python -m pytest"};
    }
    // Poetry has an environment for each folder, and base's should go when its checkout does.
    if (survey.has(path_in(folder, "poetry.lock")) && succeeds("command -v poetry")) {
        return {
            "poetry run python -m pytest",
            R"(test "$SPECGATE_SIDE" = head || POETRY_VIRTUALENVS_IN_PROJECT=true poetry install)"};
    }
    for (const std::string name : {".venv", "venv"}) {
        if (!survey.text_of(path_in(folder, name + "/pyvenv.cfg")).empty()) {
            return in_environment(survey, folder, name);
        }
    }
    // Unlike the script, the module finds the code in the current folder.
    static const bool has_module = succeeds("python3 -c 'import pytest'");
    if (has_module) {
        return {"python3 -m pytest"};
    }
    return {succeeds("command -v pytest") ? R"(PYTHONPATH=".:$PYTHONPATH" pytest)" : ""};
}

// Mocha looks only in test/ itself, so its script mostly says where the tests are. Empty unless the
// script is Mocha alone, with no option that would clash with ours.
std::string arguments_of_mocha(const std::string& manifest) {
    static const Pattern plain(R"(^mocha (?!.*([&;|<>]|-R|--reporter|--watch|--bail|-[bw]\b)))");
    const Json package = parse_json(manifest).value_or(Json());
    const Json* script = find_at(package, "/scripts/test");
    const std::string text = script == nullptr ? "" : plain_text(*script);
    return plain.matches(text) ? text.substr(text.find(' ')) : "";
}

// Jest's projects may share files, and it writes "undefined" for a project without a name.
bool names_jest_projects(const Survey& survey, const std::string& folder) {
    std::vector<std::string> configs = survey.find("jest.config.*", folder);
    configs.push_back(path_in(folder, "package.json"));
    return std::ranges::any_of(configs, [&](const std::string& file) {
        return contains(survey.text_of(file), "displayName");
    });
}

std::string command_of(const NodeRunner& runner, const Survey& survey, const std::string& folder,
                       const std::string& manifest) {
    const std::string_view name = runner.name;
    if (name == "jest" && names_jest_projects(survey, folder)) {
        return replace_all(runner.run, "{filepath}", "{displayName} {filepath}");
    }
    return runner.run + (name == "mocha" ? arguments_of_mocha(manifest) : "");
}

// Base's checkout holds only what is committed. Head's packages are left as they are.
std::string node_setup(const Survey& survey, const std::string& folder,
                       const std::string& manifest) {
    const auto has = [&](const char* name) {
        return survey.has(path_in(folder, name)) || survey.has(name);
    };
    if (!contains(lowercase(manifest), "dependencies\"")) {
        return "";
    }
    if (has("pnpm-lock.yaml")) {
        return "pnpm install --frozen-lockfile";
    }
    if (has("yarn.lock")) {
        return "yarn install --frozen-lockfile";
    }
    return survey.has(path_in(folder, "package-lock.json"))
               ? "test -d node_modules || npm ci"
               : "test -d node_modules || npm install --no-package-lock";
}

}  // namespace

std::vector<std::string> python_tests(const Survey& survey, const std::string& folder) {
    std::vector<std::string> tests = survey.find("test_*.py", folder);
    std::ranges::move(survey.find("*_test.py", folder), std::back_inserter(tests));
    return tests;
}

void add_pytest(const Survey& survey, const std::string& folder, std::vector<FoundSuite>& suites) {
    if (python_tests(survey, folder).empty()) {
        return;
    }
    const Python python = find_python(survey, folder);
    suites.push_back(
        {.name = "pytest",
         .run =
             (python.pytest.empty() ? "python3 -m pytest" : python.pytest) +
             R"( --maxfail=0 --continue-on-collection-errors --junitxml="$REPORT_DIR/pytest.xml")",
         .setup = python.setup,
         .dir = folder,
         // The tests then find the code although it is not installed.
         .env = survey.find("src/**/*.py", folder).empty() ? "" : "{PYTHONPATH: src}",
         .needs = python.pytest.empty() ? "install pytest, or activate its environment" : "",
         .runs_inner_projects = true});
}

void add_node(const Survey& survey, const std::string& folder, std::vector<FoundSuite>& suites) {
    const std::string manifest = survey.text_of(path_in(folder, "package.json"));
    for (const NodeRunner& runner : node_runners) {
        if (contains(manifest, runner.sign)) {
            const std::string reporter = runner.reporter;
            suites.push_back({.name = runner.name,
                              .run = command_of(runner, survey, folder, manifest),
                              .setup = node_setup(survey, folder, manifest),
                              .dir = folder,
                              .needs = contains(manifest, reporter)
                                           ? ""
                                           : "add " + reporter + " to package.json",
                              .runs_inner_projects = runner.runs_inner_projects});
        }
    }
}

}  // namespace specgate::setup
