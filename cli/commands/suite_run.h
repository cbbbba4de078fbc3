// `specgate test --suite`: runs one of the team's own suites, or some of its tests.
#pragma once

#include <string>
#include <vector>

#include "cli/formats/command.h"

namespace specgate::inline cli {

struct SuiteRequest {
    std::string name;
    std::string config;              // Empty for the usual one.
    std::vector<std::string> tests;  // By name; none means all.
};

ExitCode run_suite(const SuiteRequest& request, Format format);

}  // namespace specgate::inline cli
