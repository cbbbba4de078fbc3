// How pytest is run, which depends on the project's environment.
#include <algorithm>

#include <fmt/format.h>

#include "gate/init/runners.h"
#include "support/process.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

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
