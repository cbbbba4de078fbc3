// The environment that has a Python project's packages.
#pragma once

#include <optional>
#include <string>

#include "gate/init/survey.h"

namespace specgate::inline gate::setup {

// Both commands are for the project's folder.
struct PythonEnvironment {
    std::string python;
    std::string setup;  // Makes the environment where a checkout lacks it. May be empty.
};

// That of uv, of Poetry, or a virtual environment in `folder` or above it. Nothing if the project
// has none of its own.
std::optional<PythonEnvironment> find_python_environment(const Survey& survey,
                                                         const std::string& folder);

// Runs the command away from the repository, so that none of its code runs.
bool succeeds_here(const std::string& command);

}  // namespace specgate::inline gate::setup
