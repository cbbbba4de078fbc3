#include "gate/init/runners.h"

#include <algorithm>
#include <array>
#include <set>

#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

// A runner that its project's manifest gives away.
struct Runner {
    const char* name;
    const char* manifest;
    const char* tests;  // A glob that some file of the project matches.
    const char* run;
    const char* setup = "";
    const char* needs = "";

    // What its manifest holds if its command runs the projects inside it too; null if it never
    // does.
    const char* nesting = "";
};

// Maven, Gradle and nextest write their reports into the build's folder, where an old one may lie.
// Two modules may each have a report of one name, so the copies keep their folders.
constexpr auto runners = std::to_array<Runner>({
    {"go", "go.mod", "*_test.go", R"(go test -count=1 -json ./... > "$REPORT_DIR/go.json")", "", "",
     nullptr},
    // Unless failures are ignored, Maven skips the modules that depend on a red one.
    {"maven", "pom.xml", "**/src/test",
     R"(mvn --batch-mode --fail-at-end -Dmaven.test.failure.ignore=true clean test; code=$?; )"
     R"(find . -path '*/surefire-reports/TEST-*.xml' -exec cp --parents {} "$REPORT_DIR" \; ; )"
     "exit $code",
     "", "", "<module>"},
    {"gradle", "gradlew", "**/src/test",
     R"(./gradlew --continue --no-build-cache cleanTest test; code=$?; )"
     R"(find . -path '*/test-results/test/*.xml' -exec cp --parents {} "$REPORT_DIR" \; ; )"
     "exit $code",
     "", "", nullptr},
    {"dotnet", "*.sln", "*Test*.csproj",
     R"(dotnet test --logger trx --results-directory "$REPORT_DIR")", "", "", nullptr},
    {"ctest", "CMakeLists.txt", "*test*.c*",
     R"(ctest --test-dir build --output-junit "$REPORT_DIR/ctest.xml")",
     "cmake -S . -B build && cmake --build build"},
    // nextest runs no doctests, and Cargo writes no report of them, so their lines are made TAP.
    {"cargo", "Cargo.toml", "*.rs",
     R"(rm -f target/nextest/default/junit.xml; )"
     R"(cargo nextest run --workspace --no-fail-fast; code=$?; )"
     R"(mv target/nextest/default/junit.xml "$REPORT_DIR"; )"
     R"(cargo test --workspace --doc --no-fail-fast | awk -F ' [(]line [0-9]+[)].* [.][.][.] ' )"
     R"('/^test / && NF == 2 { print ($2 == "FAILED" ? "not ok" : "ok"), ++n, "-", substr($1, 6), )"
     R"(($2 ~ /^ignored/ ? "# SKIP" : "") } END { print "1.." n + 0 }' > "$REPORT_DIR/doc.tap"; )"
     "exit $code",
     "",
     R"(install cargo-nextest, and set path = "junit.xml" under [profile.default.junit] in )"
     ".config/nextest.toml",
     "[workspace"},
    {"rspec", "Gemfile", "*_spec.rb",
     R"(bundle exec rspec --no-fail-fast --format RspecJunitFormatter --out "$REPORT_DIR/rspec.xml")",
     "bundle install", "see that the Gemfile has rspec_junit_formatter", nullptr},
});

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

// Folders come outermost first.
void add_unless_run(FoundSuite suite, std::vector<FoundSuite>& suites) {
    const auto runs_it = [&](const FoundSuite& outer) {
        return outer.runs_inner_projects && outer.name == suite.name &&
               is_below(suite.dir, outer.dir);
    };
    if (std::ranges::none_of(suites, runs_it)) {
        suites.push_back(std::move(suite));
    }
}

void add_runner(const Survey& survey, const Runner& runner, std::vector<FoundSuite>& suites) {
    for (const std::string& folder : folders_with(survey, {runner.manifest})) {
        if (!survey.find(runner.tests, folder).empty()) {
            const std::string manifest = survey.text_of(path_in(folder, runner.manifest));
            add_unless_run({runner.name, runner.run, runner.setup, folder, "", runner.needs,
                            runner.nesting != nullptr && contains(manifest, runner.nesting)},
                           suites);
        }
    }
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
    std::vector<FoundSuite> scripted;
    for (const std::string& folder : python_projects(survey)) {
        add_pytest(survey, folder, scripted);
    }
    for (const std::string& folder : folders_with(survey, {"package.json"})) {
        add_node(survey, folder, scripted);
    }
    for (FoundSuite& suite : scripted) {
        add_unless_run(std::move(suite), suites);
    }
    for (const Runner& runner : runners) {
        add_runner(survey, runner, suites);
    }
    for (FoundSuite& suite : suites) {
        suite.name = suite.dir.empty() ? suite.name : join({suite.dir, suite.name}, "/");
    }
    return suites;
}

}  // namespace specgate::inline gate::setup
