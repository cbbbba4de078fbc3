// A lock file tells of uv or Poetry, and pyvenv.cfg of a virtual environment of any name.
#include "gate/init/python_environment.h"

#include <filesystem>

#include <fmt/format.h>

#include "gate/init/shell_word.h"
#include "support/process.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

// Empty if `folder` has none.
std::string virtual_environment_in(const Survey& survey, const std::string& folder) {
    std::vector<std::string> paths{path_in(folder, ".venv"), path_in(folder, "venv")};
    for (const std::string& path : survey.safe_ignored_files()) {
        if (folder_of(path) == folder) {
            paths.push_back(path);
        }
    }
    for (const std::string& path : paths) {
        if (!survey.text_of(path + "/pyvenv.cfg").empty()) {
            return path;
        }
    }
    return "";
}

std::string packages_for_pip(const Survey& survey, const std::string& folder) {
    std::string packages;
    for (const std::string& file : survey.find("./{*requirements*,requirements/*}.txt", folder)) {
        packages += " -r " + shell_word(path_from(folder, file));
    }
    const bool is_package =
        survey.has(path_in(folder, "pyproject.toml")) || survey.has(path_in(folder, "setup.py"));
    return packages.empty() && is_package ? " -e ." : packages;
}

// Base gets a copy of the environment, unless the change alters what belongs in it.
PythonEnvironment in_virtual_environment(const Survey& survey, const std::string& folder,
                                         const std::string& path) {
    const std::string name =
        shell_word(std::filesystem::path("/" + path).lexically_relative("/" + folder).string());
    const bool sees_system =
        contains(survey.text_of(path + "/pyvenv.cfg"), "include-system-site-packages = true");
    return {
        name + "/bin/python",
        fmt::format("test -d {0} || {{ python3 -m venv {1}{0} && {0}/bin/pip install pytest{2}; }}",
                    name, sees_system ? "--system-site-packages " : "",
                    packages_for_pip(survey, folder))};
}

}  // namespace

std::optional<PythonEnvironment> find_python_environment(const Survey& survey,
                                                         const std::string& folder) {
    const std::string workspace = survey.project_of(path_in(folder, "uv.lock"), {"uv.lock"});
    if (survey.has(path_in(workspace, "uv.lock")) && succeeds_here("command -v uv")) {
        return PythonEnvironment{"uv run python", "uv sync --inexact"};
    }
    // Poetry has an environment for each folder, and base's should go when its checkout does.
    if (survey.has(path_in(folder, "poetry.lock")) && succeeds_here("command -v poetry")) {
        return PythonEnvironment{
            "poetry run python",
            R"(test "$SPECGATE_SIDE" = head || POETRY_VIRTUALENVS_IN_PROJECT=true poetry install)"};
    }
    for (std::string above = folder;; above = folder_of(above)) {
        if (const std::string path = virtual_environment_in(survey, above); !path.empty()) {
            return in_virtual_environment(survey, folder, path);
        }
        if (above.empty()) {
            return std::nullopt;
        }
    }
}

bool succeeds_here(const std::string& command) {
    return Process({{"sh", "-c", command}, "/"}).wait() == 0;
}

}  // namespace specgate::inline gate::setup
