// Reads the job's environment.
#pragma once

#include <cstdlib>
#include <initializer_list>
#include <string>

namespace specgate::inline repository {

// Empty if it is unset.
inline std::string job_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

// The value of the first that has one.
inline std::string first_job_variable(std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (std::string value = job_variable(name); !value.empty()) {
            return value;
        }
    }
    return "";
}

}  // namespace specgate::inline repository
