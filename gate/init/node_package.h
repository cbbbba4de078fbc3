// A Node.js project: its package.json, and the package manager that installs it and runs its
// scripts.
#pragma once

#include <string>
#include <vector>

#include "gate/init/survey.h"

namespace specgate::inline gate::setup {

struct NodePackage {
    std::string folder;
    std::string manifest;  // The text of package.json.
    std::string manager;   // "npm", "pnpm" or "yarn"
    std::string install;   // Empty if it has no dependencies.
};

NodePackage read_node_package(const Survey& survey, const std::string& folder);

// The text at a JSON pointer into package.json, such as "/scripts/test". Empty if there is none.
std::string manifest_text(const NodePackage& package, const std::string& pointer);

// The command that compiles the package. Empty if it needs none.
std::string build_command(const NodePackage& package, const Survey& survey);

// Those that are not empty, joined with `&&`.
std::string one_after_another(std::vector<std::string> commands);

}  // namespace specgate::inline gate::setup
