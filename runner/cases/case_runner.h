// Runs one case: prepares what it needs, sends it, and judges the answer.
#pragma once

#include <map>
#include <mutex>

#include "contracts/checks/judge.h"
#include "runner/ownership/own_resources.h"
#include "runner/records/run_record.h"

namespace specgate::inline runner {

class CaseRunner {
public:
    CaseRunner(const Caller& caller, OwnResources& own)
        : caller_(caller),
          session_(caller.session()),
          resources_(caller.suite().resources()),
          own_(own) {}

    // Throws an Error if the service is down or stuck.
    Result run(const Case& test_case);

private:
    std::string obstacle_to(const Case& test_case) const;
    void run_guarded(const Case& test_case, Result& result);
    void run_single(const Case& test_case, Result& result);
    Prepared prepare(const Case& test_case, const Inputs& inputs,
                     const std::vector<Place>& written);
    ControlOutcome ask_control(const Case& test_case);
    bool succeeds(const Case& test_case, const SharedInputs& control);

    const Caller& caller_;
    Session& session_;
    const Resources& resources_;
    OwnResources& own_;

    std::mutex mutex_;
    std::map<const Inputs*, bool> known_controls_;
};

}  // namespace specgate::inline runner
