// What a change did to specgate.yaml.
#pragma once

#include <string>
#include <vector>

#include "gate/change.h"
#include "gate/config.h"

namespace specgate {

// The ways in which `head` checks less than `base`. An API that goes together with its spec is
// covered by that spec change.
std::vector<Loosening> find_config_loosenings(const Config& base, const Config& head,
                                              const Change& change);

// A line for each command or address that differs between the sides.
std::vector<std::string> describe_changed_commands(const ApiConfig& base, const ApiConfig& head);

}  // namespace specgate
