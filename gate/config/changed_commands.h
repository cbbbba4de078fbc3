// Shows a reviewer where the two sides are started, reached or run in different ways.
#pragma once

#include <string>
#include <vector>

#include "gate/config/config.h"

namespace specgate::inline gate {

// A line for each key that differs. None holds a credential.
std::vector<std::string> describe_changed_commands(const ApiConfig& base, const ApiConfig& head);
std::vector<std::string> describe_changed_commands(const SuiteConfig& base,
                                                   const SuiteConfig& head);

}  // namespace specgate::inline gate
