// How cases are sent to a running service.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "contracts/http/credentials.h"
#include "runner/services/http_client.h"

namespace specgate::inline runner {

// These name their operations as matches_operation() takes them.
struct Exclusion {
    std::string operations;
    std::string reason;
    Position position;
};

struct Permission {
    std::string operations;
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
    std::vector<Permission> may_change;  // Other operations get only what the run has made.
    bool deletes_any = false;            // The same permission, for every operation.
    // Is shown the answer to each valid case's own request, from any thread. May be unset.
    std::function<void(const Operation&, const std::string& case_name, const HttpResponse&)>
        note_answer;
    // What each operation, by name, was in an earlier spec. Passing answers are judged by that too.
    std::map<std::string, const Operation*> earlier_operations;
    std::function<void(size_t done, size_t total)> count_case;
    // Is told of data that stays changed, and of how far a long run has come.
    std::function<void(const std::string& line)> warn = [](const std::string&) {};
};

}  // namespace specgate::inline runner
