// The runners of Python and Node.js, whose command depends on more than the manifest's name.
#include <algorithm>
#include <array>

#include "gate/setup/runners.h"
#include "support/error.h"
#include "support/process.h"
#include "support/text.h"

namespace specgate::setup {
namespace {

struct NodeRunner {
    const char* name;
    const char* sign;  // In package.json.
    const char* run;
    const char* reporter = "";  // A package that it needs for a report.
};

constexpr auto node_runners = std::to_array<NodeRunner>({
    {"vitest", R"("vitest")",
     R"(npx vitest run --reporter=junit --outputFile="$REPORT_DIR/vitest.xml")"},
    {"jest", R"("jest")",
     R"(JEST_JUNIT_OUTPUT_DIR="$REPORT_DIR" JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=true )"
     "npx jest --ci --reporters=jest-junit",
     "jest-junit"},
    {"mocha", R"("mocha")",
     R"(npx mocha --reporter xunit --reporter-option output="$REPORT_DIR/mocha.xml")"},
    {"ava", R"("ava")", R"(npx ava --tap > "$REPORT_DIR/ava.tap")"},
    {"playwright", R"("@playwright/test")",
     R"(PLAYWRIGHT_JUNIT_OUTPUT_NAME="$REPORT_DIR/playwright.xml" npx playwright test --reporter=junit)"},
    {"node", "node --test",
     R"(node --test --test-reporter=junit --test-reporter-destination="$REPORT_DIR/node.xml")"},
});

// Away from the repository, so that none of its code runs.
bool succeeds(const std::string& command) {
    return Process({{"sh", "-c", command}, "/"}).wait() == 0;
}

// Empty if it is not installed.
std::string pytest_command(const Survey& survey, const std::string& folder) {
    if (survey.has(path_in(folder, "uv.lock")) && succeeds("command -v uv")) {
        return "uv run python -m pytest";
    }
    if (survey.has(path_in(folder, "poetry.lock")) && succeeds("command -v poetry")) {
        return "poetry run python -m pytest";
    }
    // Unlike the script, the module finds the code in the current folder.
    static const bool has_module = succeeds("python3 -c 'import pytest'");
    if (has_module) {
        return "python3 -m pytest";
    }
    return succeeds("command -v pytest") ? R"(PYTHONPATH=".:$PYTHONPATH" pytest)" : "";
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
    const std::string command = pytest_command(survey, folder);
    suites.push_back(
        {.name = "pytest",
         .run = (command.empty() ? "python3 -m pytest" : command) +
                R"( --continue-on-collection-errors --junitxml="$REPORT_DIR/pytest.xml")",
         .dir = folder,
         // An editable install would lead base to head's code.
         .env = survey.find("src/**/*.py", folder).empty() ? "" : "{PYTHONPATH: src}",
         .needs = command.empty() ? "install pytest, or activate its environment" : ""});
}

void add_node(const Survey& survey, const std::string& folder, std::vector<FoundSuite>& suites) {
    const std::string manifest = survey.text_of(path_in(folder, "package.json"));
    for (const NodeRunner& runner : node_runners) {
        if (contains(manifest, runner.sign)) {
            const std::string reporter = runner.reporter;
            suites.push_back({.name = runner.name,
                              .run = runner.run,
                              .setup = node_setup(survey, folder, manifest),
                              .dir = folder,
                              .needs = contains(manifest, reporter)
                                           ? ""
                                           : "add " + reporter + " to package.json"});
        }
    }
}

}  // namespace specgate::setup
