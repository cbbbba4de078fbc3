// The loosenings in specgate.yaml.
#pragma once

#include <vector>

#include "gate/config/config.h"
#include "loosening/finding/loosening.h"
#include "repository/git/change.h"

namespace specgate::inline gate {

// The ways in which `head` checks less than `base`. An API that goes together with its spec is
// covered by that spec change.
std::vector<Loosening> find_config_loosenings(const Config& base, const Config& head,
                                              const Change& change);

}  // namespace specgate::inline gate
