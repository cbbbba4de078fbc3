// Sends scheduled cases to a running service, and judges the answers.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runner/calls/run_settings.h"
#include "runner/cases/schedule.h"
#include "runner/records/run_record.h"

namespace specgate::inline runner {

struct CaseRun {
    std::vector<Result> results;  // In the order of the schedule, and without a source.
    std::string breakdown;        // Why the run stopped early; empty if it did not.
    std::vector<std::string> notes;
};

// Brings up a fresh instance of the service, and updates the run's settings for it. Throws an Error
// if it cannot.
using Restart = std::function<void()>;

// Without `restart`, the run ends if a write stops the service from serving.
CaseRun run_cases(const ContractSuite& suite, const std::vector<Stage>& stages,
                  const RunSettings& settings, const Restart& restart = {});

}  // namespace specgate::inline runner
