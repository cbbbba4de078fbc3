// How pytest is run, which depends on the project's environment.
#include <algorithm>
#include <iterator>

#include "gate/init/python_environment.h"
#include "gate/init/runners.h"

namespace specgate::inline gate::setup {
namespace {

struct Python {
    std::string pytest;  // Empty if it is not installed.
    std::string setup;
};

Python find_python(const Survey& survey, const std::string& folder) {
    if (const std::optional<PythonEnvironment> own = find_python_environment(survey, folder)) {
        return {own->python + " -m pytest", own->setup};
    }
    // Unlike the script, the module finds the code in the current folder.
    static const bool has_module = succeeds_here("python3 -c 'import pytest'");
    if (has_module) {
        return {"python3 -m pytest"};
    }
    return {succeeds_here("command -v pytest") ? R"(PYTHONPATH=".:$PYTHONPATH" pytest)" : ""};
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

}  // namespace specgate::inline gate::setup
