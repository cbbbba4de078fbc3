// The spec that a command is about, with what the config says about it.
#pragma once

#include <string>

#include "cli/formats/command.h"
#include "runner/targets/api_tester.h"

namespace specgate::inline cli {

// A spec, and the config that may have an entry for it.
struct SpecArguments {
    std::string path;
    std::string config;
    bool ignores_config = false;
};

std::vector<Option> options_for(SpecArguments& spec);

struct ChosenSpec {
    std::string path;
    Api api;
    Target target;     // Blank where no config lists the spec.
    std::string name;  // What the config calls it; empty likewise.
    std::vector<Waiver> waivers;
};

// Prints the spec's warnings, and which config applies.
ChosenSpec choose_spec(const SpecArguments& arguments);

}  // namespace specgate::inline cli
