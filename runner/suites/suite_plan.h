// How a team's own test suite is run.
#pragma once

#include <filesystem>
#include <string>

#include "runner/secrets/secrets.h"
#include "support/interrupt.h"
#include "support/process.h"

namespace specgate::inline runner {

struct SuitePlan {
    // Shell commands. Only `run` is needed.
    std::string setup;
    std::string run;
    std::string rerun;

    Variables variables;    // For their environment, before any ${VAR} is expanded.
    Seconds timeout{3600};  // For each command.

    std::filesystem::path folder;  // Where the commands run.
    Environment environment;
    Secrets secrets;  // Those of the rest of the config, which the tests may print too.
};

}  // namespace specgate::inline runner
