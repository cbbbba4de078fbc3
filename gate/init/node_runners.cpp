// The runners of Node.js, and how their packages are installed.
#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "gate/init/runners.h"
#include "specs/documents/json_text.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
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

// Packages that are there already, as head's or as base's copy of them, are left as they are.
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

}  // namespace specgate::inline gate::setup
