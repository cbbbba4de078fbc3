// How a mock is to behave.
#pragma once

#include <string>
#include <vector>

namespace specgate::mocks {

struct MockSettings {
    std::string fixtures;  // A folder, or empty.
    bool is_stateful = false;
    bool is_dynamic = false;
    std::string seed;
    std::vector<std::string> failures;  // In the form that injected_faults.h describes.
    std::vector<std::string> delays;
    std::vector<std::string> admin_origins;  // Beside its own, those that may use /__specgate.
};

}  // namespace specgate::mocks
