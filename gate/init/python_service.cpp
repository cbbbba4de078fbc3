// Finds a service in Django, FastAPI or Flask, and starts it in the project's environment.
#include <fmt/format.h>

#include "gate/init/program_text.h"
#include "gate/init/python_environment.h"
#include "gate/init/service.h"
#include "gate/init/shell_word.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

struct PythonApp {
    std::string file;
    std::string name;  // Of the variable that holds it, or of the function that makes it.
    bool is_factory = false;
};

// The top-level variable that gets what `callee` returns.
std::string variable_made_by(const std::string& callee, const std::string& code) {
    return first_capture(code, R"(^(\w+)\s*(?::[^=]+)?=\s*(?:\w+\.)?)" + callee + R"(\()");
}

// The top-level function in which `callee` is called.
std::string function_that_calls(const std::string& callee, const std::string& code) {
    const size_t call = code.find(callee + "(");
    const size_t start = call == std::string::npos ? call : ("\n" + code).rfind("\ndef ", call);
    return start == std::string::npos ? "" : first_capture(code.substr(start), R"(^def (\w+))");
}

// Of several in one program, the one named `app` is the whole, and the others are mounted in it.
std::optional<PythonApp> app_made_by(const std::string& callee, const Survey& survey,
                                     const std::vector<std::string>& files) {
    std::optional<PythonApp> found;
    for (const std::string& file : files) {
        const std::string code = survey.text_of(file);
        if (!variable_made_by(callee, first_capture(code, R"(^(app\b.*))")).empty()) {
            return PythonApp{file, "app"};
        }
        if (const std::string name = variable_made_by(callee, code); !found && !name.empty()) {
            found = {file, name};
        }
    }
    return found;
}

std::optional<PythonApp> find_app(const std::string& framework, const Survey& survey,
                                  const std::vector<std::string>& files) {
    if (std::optional<PythonApp> app = app_made_by(framework, survey, files)) {
        return app;
    }
    for (const std::string& file : files) {
        const std::string factory = function_that_calls(framework, code_of(survey, {file}));
        if (!factory.empty()) {
            return app_made_by(factory, survey, files).value_or(PythonApp{file, factory, true});
        }
    }
    return std::nullopt;
}

// Where imports start: src/ unless that is a package itself, or else the project's folder.
std::string import_root_of(const std::string& file, const std::string& project,
                           const Survey& survey) {
    const std::string source = path_in(project, "src");
    const bool is_imported_by_name =
        survey.has(source + "/__init__.py") || contains(survey.text_of(file), "from src.");
    return file.starts_with(source + "/") && !is_imported_by_name ? source : project;
}

// "shop.main:app"
std::string import_name_of(const PythonApp& app, const std::string& root) {
    const std::string file = path_from(root, app.file);
    const std::string module = replace_all(file.substr(0, file.rfind('.')), "/", ".");
    return shell_word(replace_all(module, ".__init__", "") + ":" + app.name);
}

// `arguments` are Python's.
FoundService python_service_in(const std::string& project, const Survey& survey,
                               const std::string& arguments) {
    const PythonEnvironment environment =
        find_python_environment(survey, project).value_or(PythonEnvironment{"python3"});
    return started_in(project, {environment.python + " " + arguments, environment.setup});
}

std::string python_project_of(const std::string& file, const Survey& survey,
                              const std::string& folder) {
    const std::vector<std::string> manifests{"pyproject.toml", "setup.py", "requirements.txt"};
    const std::string project = survey.project_of(file, manifests);
    const bool has_manifest = !survey.find("./{" + join(manifests, ",") + "}", project).empty();
    const bool is_package = survey.has(path_in(folder, "__init__.py"));
    return has_manifest || is_package ? project : folder;
}

}  // namespace

std::optional<FoundService> find_python_service(const Survey& survey, const std::string& folder) {
    for (const std::string& file : program_files(survey, "manage.py", folder)) {
        if (contains(survey.text_of(file), "django")) {
            return python_service_in(folder_of(file), survey,
                                     "manage.py runserver --noreload $PORT");
        }
    }
    const std::vector<std::string> files = program_files(survey, "*.py", folder);
    if (const std::optional<PythonApp> app = find_app("FastAPI", survey, files)) {
        const std::string project = python_project_of(app->file, survey, folder);
        const std::string root = import_root_of(app->file, project, survey);
        return python_service_in(
            project, survey,
            fmt::format("-m uvicorn {}{}{} --port $PORT", import_name_of(*app, root),
                        app->is_factory ? " --factory" : "",
                        root == project ? "" : " --app-dir src"));
    }
    if (const std::optional<PythonApp> app = find_app("Flask", survey, files)) {
        const std::string project = python_project_of(app->file, survey, folder);
        const std::string target = shell_word(path_from(project, app->file) + ":" + app->name);
        return python_service_in(project, survey, "-m flask --app " + target + " run --port $PORT");
    }
    return std::nullopt;
}

}  // namespace specgate::inline gate::setup
