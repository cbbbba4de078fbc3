// The lists that posix_spawn() takes.
#pragma once

#include <string>
#include <vector>

#include "support/process.h"

namespace specgate {

// Our own environment with those changes and the run's mark, as entries NAME=VALUE.
std::vector<std::string> full_environment(Environment changes);

// A pointer to each text, and a null pointer at the end.
std::vector<char*> pointers_to(std::vector<std::string>& texts);

}  // namespace specgate
