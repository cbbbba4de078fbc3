#include "cli/commands/chosen_spec.h"

#include <algorithm>

#include "cli/formats/output.h"
#include "gate/config/nearby_config.h"
#include "specs/loader/load_api.h"

namespace specgate::inline cli {

std::vector<Option> options_for(SpecArguments& spec) {
    return {
        {"SPEC", "FILE", &spec.path, "An OpenAPI or Swagger file (default: the config's only one)"},
        {"--config", "FILE", &spec.config, "Use this in place of specgate.yaml",
         Demand::existing_file},
        {.names = "--no-config",
         .target = &spec.ignores_config,
         .help = "Use no config",
         .excludes = "--config"}};
}

ChosenSpec choose_spec(const SpecArguments& arguments) {
    ChosenSpec chosen{arguments.path};
    if (const auto entry = arguments.ignores_config
                               ? std::nullopt
                               : find_api_config(arguments.path, arguments.config)) {
        print_progress("using the settings at " + to_string(entry->position));
        chosen.path = arguments.path.empty() ? entry->spec : arguments.path;
        chosen.target = entry->target;
        chosen.name = entry->name;
        chosen.waivers = entry->waivers;
    }
    if (chosen.path.empty()) {
        throw Error("name the spec, or list it in specgate.yaml");
    }
    chosen.api = load_api(chosen.path);
    std::ranges::for_each(chosen.api.warnings, print_warning);
    return chosen;
}

}  // namespace specgate::inline cli
