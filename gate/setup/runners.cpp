#include "gate/setup/runners.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "support/text.h"

namespace specgate::setup {
namespace {

// A runner that its project's manifest gives away.
struct Runner {
    const char* name;
    const char* manifest;
    const char* tests;  // A glob that some file of the project matches.
    const char* run;
    const char* setup = "";
    const char* needs = "";
};

// Unlike the others, it leaves out the projects inside its own.
constexpr Runner go{"go", "go.mod", "*_test.go",
                    R"(go test -count=1 -json ./... > "$REPORT_DIR/go.json")"};

// Maven and Gradle write their reports into the build's folder, where an old one may lie.
constexpr auto runners = std::to_array<Runner>({
    {"maven", "pom.xml", "**/src/test",
     R"(mvn --batch-mode --fail-at-end clean test; code=$?; )"
     R"(find . -path '*/surefire-reports/TEST-*.xml' -exec cp {} "$REPORT_DIR" \; ; exit $code)"},
    {"gradle", "gradlew", "**/src/test",
     R"(./gradlew --continue --no-build-cache cleanTest test; code=$?; )"
     R"(find . -path '*/test-results/test/*.xml' -exec cp {} "$REPORT_DIR" \; ; exit $code)"},
    {"dotnet", "*.sln", "*Test*.csproj",
     R"(dotnet test --logger trx --results-directory "$REPORT_DIR")"},
    {"ctest", "CMakeLists.txt", "*test*.c*",
     R"(ctest --test-dir build --output-junit "$REPORT_DIR/ctest.xml")",
     "cmake -S . -B build && cmake --build build"},
    {"cargo", "Cargo.toml", "*.rs",
     R"(cargo nextest run --no-fail-fast; code=$?; )"
     R"(mv target/nextest/default/junit.xml "$REPORT_DIR"; exit $code)",
     "",
     R"(install cargo-nextest, and set path = "junit.xml" under [profile.default.junit] in )"
     ".config/nextest.toml"},
    {"rspec", "Gemfile", "*_spec.rb",
     R"(bundle exec rspec --format RspecJunitFormatter --out "$REPORT_DIR/rspec.xml")",
     "bundle install", "see that the Gemfile has rspec_junit_formatter"},
});

void add_runner(const Survey& survey, const Runner& runner, const std::string& folder,
                std::vector<FoundSuite>& suites) {
    if (!survey.find(runner.tests, folder).empty()) {
        suites.push_back({runner.name, runner.run, runner.setup, folder, "", runner.needs});
    }
}

bool is_below(const std::string& folder, const std::string& outer) {
    return folder != outer && folder.starts_with(path_in(outer, ""));
}

std::set<std::string> folders_with(const Survey& survey,
                                   std::initializer_list<const char*> manifests) {
    std::set<std::string> folders;
    for (const char* manifest : manifests) {
        for (const std::string& path : survey.find(manifest)) {
            folders.insert(folder_of(path));
        }
    }
    return folders;
}

// A project's command runs the projects inside it too.
bool is_within_suite(const std::string& folder, const std::vector<FoundSuite>& suites) {
    return std::ranges::any_of(
        suites, [&](const FoundSuite& suite) { return is_below(folder, suite.dir); });
}

template <typename Adder>
void add_outermost(const std::set<std::string>& folders, const Adder& add,
                   std::vector<FoundSuite>& all) {
    std::vector<FoundSuite> own;
    for (const std::string& folder : folders) {
        if (!is_within_suite(folder, own)) {
            add(folder, own);
        }
    }
    all.insert(all.end(), own.begin(), own.end());
}

// Python needs no manifest.
std::set<std::string> python_projects(const Survey& survey) {
    std::set<std::string> folders = folders_with(
        survey, {"pyproject.toml", "pytest.ini", "setup.py", "setup.cfg", "requirements.txt"});
    for (const std::string& test : python_tests(survey, "")) {
        const auto holds_it = [&](const std::string& folder) { return is_below(test, folder); };
        if (std::ranges::none_of(folders, holds_it)) {
            folders.insert("");
        }
    }
    return folders;
}

}  // namespace

std::vector<FoundSuite> find_suites(const Survey& survey) {
    std::vector<FoundSuite> suites;
    add_outermost(python_projects(survey), std::bind_front(add_pytest, std::cref(survey)), suites);
    add_outermost(folders_with(survey, {"package.json"}),
                  std::bind_front(add_node, std::cref(survey)), suites);
    for (const std::string& folder : folders_with(survey, {go.manifest})) {
        add_runner(survey, go, folder, suites);
    }
    for (const Runner& runner : runners) {
        add_outermost(folders_with(survey, {runner.manifest}),
                      std::bind_front(add_runner, std::cref(survey), runner), suites);
    }
    for (FoundSuite& suite : suites) {
        suite.name = suite.dir.empty() ? suite.name : join({suite.dir, suite.name}, "/");
    }
    return suites;
}

}  // namespace specgate::setup
