// Guesses how the service of a spec is built and started.
#pragma once

#include <optional>
#include <string>

#include "gate/init/survey.h"

namespace specgate::inline gate::setup {

// The keys of an API in the config. The commands are for the repository's root.
struct FoundService {
    std::string start;
    std::string setup;  // Empty if there is nothing to install or build.
    std::string url;    // Set only if the service has a fixed port.
};

// From the code that is nearest to the spec. `start` is never empty.
FoundService guess_service(const Survey& survey, const std::string& spec);

// Each looks for a service in `folder` and below it.
std::optional<FoundService> find_python_service(const Survey& survey, const std::string& folder);
std::optional<FoundService> find_node_service(const Survey& survey, const std::string& folder);
std::optional<FoundService> find_go_service(const Survey& survey, const std::string& folder);

// The same service for the root, given one whose commands are for `folder`.
FoundService started_in(const std::string& folder, FoundService service);

}  // namespace specgate::inline gate::setup
