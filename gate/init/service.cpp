// Looks for a service in the spec's folder, and then in each folder above it.
#include "gate/init/service.h"

#include <array>

#include "gate/init/program_text.h"
#include "gate/init/shell_word.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

// One that a single file gives away, and whose command is always the same.
struct Framework {
    const char* file;
    const char* sign;
    const char* command;  // FILE stands for the file that has the sign.
};

constexpr auto frameworks = std::to_array<Framework>({
    {"*.py", "\"--port\"", "python3 FILE --port $PORT"},
    {"pom.xml", "spring-boot", "SERVER_PORT=$PORT mvn spring-boot:run"},
    {"build.gradle*", "springframework.boot", "SERVER_PORT=$PORT ./gradlew bootRun"},
    {"*.csproj", "Microsoft.NET.Sdk.Web",
     "dotnet run --project FILE --urls http://127.0.0.1:$PORT"},
    {"Gemfile", "rails", "bin/rails server --port $PORT"},
    {"package.json", "\"start\"", "npm start"},
    {"Cargo.toml", "[package]", "cargo run"},
    {"*compose.y*ml", "services", "docker compose --file FILE up"},
});

std::optional<FoundService> find_plain_service(const Survey& survey, const std::string& folder) {
    for (const Framework& framework : frameworks) {
        for (const std::string& path : program_files(survey, framework.file, folder)) {
            if (contains(survey.text_of(path), framework.sign)) {
                const std::string file = shell_word(path_from(folder, path));
                return started_in(folder, {replace_all(framework.command, "FILE", file)});
            }
        }
    }
    return std::nullopt;
}

}  // namespace

FoundService guess_service(const Survey& survey, const std::string& spec) {
    std::string folder = spec;
    do {
        folder = folder_of(folder);
        for (const auto find :
             {find_python_service, find_node_service, find_go_service, find_plain_service}) {
            if (std::optional<FoundService> service = find(survey, folder)) {
                return std::move(*service);
            }
        }
    } while (!folder.empty());
    return {"./serve --port $PORT"};
}

FoundService started_in(const std::string& folder, FoundService service) {
    for (std::string* command : {&service.start, &service.setup}) {
        if (!folder.empty() && !command->empty()) {
            *command = join({"cd", shell_word(folder), "&&", *command}, " ");
        }
    }
    return service;
}

}  // namespace specgate::inline gate::setup
