// Guesses how the service of a spec is started.
#pragma once

#include <string>

#include "gate/init/survey.h"

namespace specgate::inline gate::setup {

// A command for the repository's root, from the code nearest to the spec. Never empty.
std::string guess_start(const Survey& survey, const std::string& spec);

}  // namespace specgate::inline gate::setup
