// Sends scheduled cases to a running service, and judges the answers.
#pragma once

#include <string>
#include <vector>

#include "runner/http_client.h"
#include "runner/run_record.h"
#include "runner/schedule.h"

namespace specgate {

struct RunSettings {
    Connection connection;
    std::vector<Header> headers;  // Sent with every request, in place of generated ones.
    int workers = 1;
    bool allows_writes = false;
    const Api* earlier_api = nullptr;  // If set, passing responses are judged by it too.
};

struct CaseRun {
    std::vector<Result> results;  // In the order of the schedule, and without a source.
    std::string breakdown;        // Why the run stopped early; empty if it did not.
};

CaseRun run_cases(const std::vector<Stage>& stages, const RunSettings& settings);

}  // namespace specgate
