// The spec that a command is about, with what the config says about it.
#pragma once

#include <string>

#include "cli/commands.h"
#include "runner/api_tester.h"

namespace specgate {

struct ChosenSpec {
    std::string path;
    Api api;
    Target target;  // Blank where no config lists the spec.
};

// Prints the spec's warnings, and which config applies.
ChosenSpec choose_spec(const SpecArguments& arguments);

}  // namespace specgate
