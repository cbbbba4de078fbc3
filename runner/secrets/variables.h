// The variables that commands get, and that ${NAME} in the config stands for.
#pragma once

#include <map>
#include <string>

#include "support/process.h"

namespace specgate::inline runner {

using Variables = std::map<std::string, std::string>;

// Replaces each ${NAME} or ${NAME:-DEFAULT}, from `own` or else from the environment. Throws an
// Error for a name that is unset or empty, which is how CI hides a secret from a fork.
std::string expand_variables(const std::string& text, const Variables& own);

// A variable may use the built-in ones and the inherited ones, but not its neighbours.
Variables expand_each(const Variables& written, const Variables& built_in);

// A free $PORT, and those that `environment` sets.
Variables built_in_variables(const Environment& environment);

void export_variables(const Variables& variables, Environment& environment);

}  // namespace specgate::inline runner
