// The lock file tells the package manager. In a workspace, it lies in a folder above the package.
#include "gate/init/node_package.h"

#include <nlohmann/json.hpp>

#include "specs/documents/json_text.h"
#include "support/text.h"

namespace specgate::inline gate::setup {
namespace {

// Packages that are there already, as head's or as base's copy of them, are left as they are.
std::string install_command(const NodePackage& package, const Survey& survey) {
    if (package.manager == "pnpm") {
        // pnpm makes a copied node_modules afresh, and would ask before it does.
        return "pnpm install --frozen-lockfile --config.confirm-modules-purge=false";
    }
    if (package.manager == "yarn") {
        return "yarn install --frozen-lockfile";
    }
    return survey.has(path_in(package.folder, "package-lock.json"))
               ? "test -d node_modules || npm ci"
               : "test -d node_modules || npm install --no-package-lock";
}

}  // namespace

NodePackage read_node_package(const Survey& survey, const std::string& folder) {
    const std::string path = path_in(folder, "package.json");
    NodePackage package{folder, survey.text_of(path), "npm"};
    const std::string workspace =
        survey.project_of(path, {"pnpm-lock.yaml", "yarn.lock", "package-lock.json"});
    if (survey.has(path_in(workspace, "pnpm-lock.yaml"))) {
        package.manager = "pnpm";
    } else if (survey.has(path_in(workspace, "yarn.lock"))) {
        package.manager = "yarn";
    }
    if (contains(lowercase(package.manifest), "dependencies\"")) {
        package.install = install_command(package, survey);
    }
    return package;
}

std::string manifest_text(const NodePackage& package, const std::string& pointer) {
    const Json manifest = parse_json(package.manifest).value_or(Json());
    const Json* value = find_at(manifest, pointer);
    return value == nullptr || !value->is_string() ? "" : plain_text(*value);
}

std::string build_command(const NodePackage& package, const Survey& survey) {
    for (const std::string name : {"build", "compile", "tsc"}) {
        if (!manifest_text(package, "/scripts/" + name).empty()) {
            return package.manager + " run " + name;
        }
    }
    const bool emits = contains(survey.text_of(path_in(package.folder, "tsconfig.json")), "outDir");
    return emits && contains(package.manifest, "\"typescript\"") ? "npx tsc" : "";
}

std::string one_after_another(std::vector<std::string> commands) {
    std::erase(commands, "");
    return join(commands, " && ");
}

}  // namespace specgate::inline gate::setup
