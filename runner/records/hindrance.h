// Why one operation never succeeded, as far as the results of its checks tell.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runner/records/held_back.h"

namespace specgate::inline runner {

struct Hindrance {
    std::string reason;        // The same for operations that have the same cause.
    std::string config_key;    // "values"; empty where no config would help.
    std::string config_entry;  // What to put under that key.
    std::string supplier;      // The operation that was to give it a resource, if that is why.
};

using ChecksByOperation = std::map<std::string, std::vector<const Result*>>;

// For each operation of one API that is unproven.
std::map<std::string, Hindrance> diagnose_unproven(const ChecksByOperation& checks);

Hindrance hindrance_of(const HeldOperation& held);

}  // namespace specgate::inline runner
