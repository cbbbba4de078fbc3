#include "gate/init/start_hint.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

struct Framework {
    const char* file;
    const char* sign;
    const char* command;  // FILE and MODULE stand for the file that has the sign.
};

constexpr auto frameworks = std::to_array<Framework>({
    {"manage.py", "django", "python3 FILE runserver --noreload $PORT"},
    {"*.py", "FastAPI(", "python3 -m uvicorn MODULE:app --port $PORT"},
    {"*.py", "Flask(", "python3 -m flask --app MODULE run --port $PORT"},
    {"*.py", "\"--port\"", "python3 FILE --port $PORT"},
    {"package.json", "\"start\"", "npm start"},
    {"main.go", "func main(", "go run FILE"},
    {"pom.xml", "spring-boot", "SERVER_PORT=$PORT mvn spring-boot:run"},
    {"build.gradle*", "springframework.boot", "SERVER_PORT=$PORT ./gradlew bootRun"},
    {"*.csproj", "Microsoft.NET.Sdk.Web",
     "dotnet run --project FILE --urls http://127.0.0.1:$PORT"},
    {"Gemfile", "rails", "bin/rails server --port $PORT"},
    {"Cargo.toml", "[package]", "cargo run"},
    {"*compose.y*ml", "services", "docker compose --file FILE up"},
});

// Empty if the folder has no sign of it.
std::string command_for(const Survey& survey, const Framework& framework,
                        const std::string& folder) {
    for (const std::string& path : survey.find(framework.file, folder)) {
        const std::string file = path.substr(path_in(folder, "").size());
        if (!contains(lowercase(file), "test") && contains(survey.text_of(path), framework.sign)) {
            const std::string module = replace_all(file.substr(0, file.rfind('.')), "/", ".");
            return replace_all(replace_all(framework.command, "MODULE", module), "FILE", file);
        }
    }
    return "";
}

}  // namespace

std::string guess_start(const Survey& survey, const std::string& spec) {
    std::string folder = spec;
    do {
        folder = folder_of(folder);
        for (const Framework& framework : frameworks) {
            if (const std::string command = command_for(survey, framework, folder);
                !command.empty()) {
                return folder.empty() ? command
                                      : join({"cd", shell_quote(folder), "&&", command}, " ");
            }
        }
    } while (!folder.empty());
    return "./serve --port $PORT";
}

}  // namespace specgate::inline gate::setup
