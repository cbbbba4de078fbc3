// The three ways in which a checkout supplies its spec: a command, its service, or its `setup`.
#pragma once

#include <filesystem>

#include "gate/config/config.h"

namespace specgate::inline gate {

// `target` is the config's, set to run in the checkout at `root`. Throws an Error that says which
// step failed, and quotes its output.
Api supply_spec(const ApiConfig& config, const Target& target, const std::filesystem::path& root,
                const Progress& progress);

}  // namespace specgate::inline gate
