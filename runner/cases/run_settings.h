// How cases are sent to a running service.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "contracts/credentials.h"
#include "runner/http_client.h"

namespace specgate {

// Both name their operations as matches_operation() takes them.
struct Exclusion {
    std::string operations;
    std::string reason;
    Position position;
};

struct OperationTimeout {
    std::string operations;
    Seconds timeout;
    Position position;
};

struct RunSettings {
    Connection connection;
    Credentials credentials;
    std::vector<Exclusion> exclusions;
    std::vector<OperationTimeout> timeouts;
    int workers = 1;
    bool allows_writes = false;
    bool deletes_any = false;  // Otherwise a DELETE gets only what the run has made.
    // What each operation, by name, was in an earlier spec. Passing answers are judged by that too.
    std::map<std::string, const Operation*> earlier_operations;
    std::function<void(size_t done, size_t total)> count_case;
};

}  // namespace specgate
