// The runners of Node.js, and what must be installed and built before they run.
#include <algorithm>
#include <array>

#include "gate/init/node_package.h"
#include "gate/init/program_text.h"
#include "gate/init/runners.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

struct NodeRunner {
    const char* name;
    const char* sign;  // A regular expression for package.json.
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
    {"node", R"(\b(node|tsx) ([^"&;]* )?--test[ "])",
     R"(node --test --test-reporter=junit --test-reporter-destination="$REPORT_DIR/node.xml")",
     true},
});

// The last command of the test script. Those before it prepare, as in `tsc && mocha dist`.
std::string last_test_command(const NodePackage& package) {
    return std::string(trim(split(manifest_text(package, "/scripts/test"), '&').back()));
}

// Mocha looks only in test/ itself, so its script mostly says where the tests are. Empty unless the
// script ends in Mocha, with no option that would clash with ours.
std::string arguments_of_mocha(const NodePackage& package) {
    static const Pattern plain(R"(^mocha (?!.*([;|<>]|-R|--reporter|--watch|--bail|-[bw]\b)))");
    const std::string command = last_test_command(package);
    return plain.matches(command) ? command.substr(command.find(' ')) : "";
}

// The script says where the tests are, and what loads their TypeScript.
std::string as_in_test_script(const std::string& run, const NodePackage& package) {
    static const Pattern plain(R"(^(\w+=\S* )*(node|tsx) (?!.*([;|<>]|--test-reporter|--watch)))");
    const std::string command = last_test_command(package) + " ";
    if (!plain.matches(command) || !contains(command, " --test ")) {
        return run;
    }
    const std::string ours = replace_all(command, " --test ", run.substr(run.find(' ')) + " ");
    const size_t program = first_capture(ours, R"(^((?:\w+=\S* )*))").size();
    const char* finder = ours.compare(program, 3, "tsx") == 0 ? "npx " : "";
    return ours.substr(0, program) + finder + std::string(trim(ours.substr(program)));
}

// Jest's projects may share files, and it writes "undefined" for a project without a name.
bool names_jest_projects(const Survey& survey, const std::string& folder) {
    std::vector<std::string> configs = survey.find("jest.config.*", folder);
    configs.push_back(path_in(folder, "package.json"));
    return std::ranges::any_of(configs, [&](const std::string& file) {
        return contains(survey.text_of(file), "displayName");
    });
}

std::string command_of(const NodeRunner& runner, const Survey& survey, const NodePackage& package) {
    const std::string_view name = runner.name;
    if (name == "jest" && names_jest_projects(survey, package.folder)) {
        return replace_all(runner.run, "{filepath}", "{displayName} {filepath}");
    }
    if (name == "node") {
        return as_in_test_script(runner.run, package);
    }
    return runner.run + (name == "mocha" ? arguments_of_mocha(package) : "");
}

// Without a build of its own, base would have none, and head would test an old one.
std::string build_for_tests(const NodePackage& package, const Survey& survey) {
    static const Pattern compiling(R"(\b(tsc|build|compile)\b)");
    static const Pattern built(R"((^|[\s"'/])(dist|build|out)([\s"'/]|$))");
    if (compiling.matches(manifest_text(package, "/scripts/pretest"))) {
        return package.manager + " run pretest";
    }
    const std::string script = manifest_text(package, "/scripts/test");
    const std::string step =
        first_capture(script, R"(\b(tsc\b[^&;|]*?|run (?:build|compile)\S*) *&&)");
    if (!step.empty()) {
        return (step.starts_with("tsc") ? "npx" : package.manager) + " " + step;
    }
    const std::string tests =
        code_of(survey, survey.find("**/{*.test.*,*.spec.*,test,tests,__tests__}", package.folder));
    const bool imports_build = !first_capture(tests, R"(\./(dist|build|out)\b)").empty();
    return imports_build || built.matches(script) ? build_command(package, survey) : "";
}

}  // namespace

void add_node(const Survey& survey, const std::string& folder, std::vector<FoundSuite>& suites) {
    const NodePackage package = read_node_package(survey, folder);
    for (const NodeRunner& runner : node_runners) {
        if (Pattern(runner.sign).matches(package.manifest)) {
            const std::string reporter = runner.reporter;
            suites.push_back(
                {.name = runner.name,
                 .run = command_of(runner, survey, package),
                 .setup = one_after_another({package.install, build_for_tests(package, survey)}),
                 .dir = folder,
                 .needs = contains(package.manifest, reporter)
                              ? ""
                              : "add " + reporter + " to package.json",
                 .runs_inner_projects = runner.runs_inner_projects});
        }
    }
}

}  // namespace specgate::inline gate::setup
