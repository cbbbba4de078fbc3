// Reads the job's environment.
#pragma once

#include <cstdlib>
#include <string>

namespace specgate {

// Empty if it is unset.
inline std::string job_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

}  // namespace specgate
