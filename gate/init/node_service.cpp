// Finds a Node.js service, such as one in Express, with the step that builds it.
#include "gate/init/listening.h"
#include "gate/init/node_package.h"
#include "gate/init/program_text.h"
#include "gate/init/service.h"
#include "gate/init/shell_word.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

constexpr const char* script_files = "*.{js,mjs,cjs,ts,mts,cts}";

// The file that listens, where the package names none. TypeScript's is not what node runs.
std::string entry_file_of(const NodePackage& package, const Survey& survey) {
    for (const std::string& path : program_files(survey, "*.{js,mjs,cjs}", package.folder)) {
        if (contains(survey.text_of(path), ".listen(")) {
            return path_from(package.folder, path);
        }
    }
    return "";
}

std::optional<FoundService> service_of(const NodePackage& package, const Survey& survey,
                                       const std::string& code) {
    const std::string before_flags = package.manager == "npm" ? " --" : "";
    for (const std::string name : {"start", "serve", "start:prod", "dev"}) {
        const std::string script = manifest_text(package, "/scripts/" + name);
        if (script.empty()) {
            continue;
        }
        const std::string command = package.manager + (name == "start" ? " " : " run ") + name;
        const std::string port = first_capture(script, R"((?:\bPORT=|--port[ =])(\d+))");
        return port.empty() ? listening_service({command, before_flags}, code)
                            : service_on_fixed_port(command, port);
    }
    const std::string listener = entry_file_of(package, survey);
    const std::string entry = listener.empty() ? manifest_text(package, "/main") : listener;
    if (entry.empty()) {
        return std::nullopt;
    }
    return listening_service({"node " + shell_word(entry)}, code);
}

}  // namespace

std::optional<FoundService> find_node_service(const Survey& survey, const std::string& folder) {
    for (const std::string& manifest : program_files(survey, "package.json", folder)) {
        const NodePackage package = read_node_package(survey, folder_of(manifest));
        std::vector<std::string> files = program_files(survey, script_files, package.folder);
        std::erase_if(files, [&](const std::string& path) {
            return survey.project_of(path, {"package.json"}) != package.folder;
        });
        const std::string code = code_of(survey, files);
        if (auto service =
                contains(code, ".listen(") ? service_of(package, survey, code) : std::nullopt) {
            service->setup = one_after_another({package.install, build_command(package, survey)});
            return started_in(package.folder, std::move(*service));
        }
    }
    return std::nullopt;
}

}  // namespace specgate::inline gate::setup
