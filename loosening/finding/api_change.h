// The specs of a change, which can cover a loosening.
#pragma once

#include <string>
#include <vector>

namespace specgate::inline specs {
struct Api;
}

namespace specgate::inline loosening {

// One API on both sides. A side that has no such API has one without operations.
struct ApiChange {
    const Api* base = nullptr;
    const Api* head = nullptr;
    std::string folder;  // Where the service lives in a monorepo; empty for the root.
};

using ApiChanges = std::vector<ApiChange>;

}  // namespace specgate::inline loosening
