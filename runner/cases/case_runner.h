// Runs one case: prepares what it needs, sends it, and judges the answer.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "contracts/checks/judge.h"
#include "runner/cases/dead_ends.h"
#include "runner/cases/twins.h"
#include "runner/ownership/own_resources.h"
#include "runner/records/run_record.h"

namespace specgate::inline runner {

// The operation whose write the case depends on: its own, or the first of its story.
const Operation& writer_of(const Case& test_case);

class CaseRunner {
public:
    CaseRunner(const Caller& caller, OwnResources& own)
        : caller_(caller),
          session_(caller.session()),
          resources_(caller.suite().resources()),
          own_(own),
          twins_(session_, own.accepted()) {}

    // Throws an Error if the service is down or stuck.
    Result run(const Case& test_case);

    // The outcome of a case that need not be sent, since its twin was accepted.
    std::optional<Result> outcome_of_twin(const Case& test_case) const;

private:
    std::string obstacle_to(const Case& test_case) const;
    Result attempt(const Case& test_case);
    Result attempt_with_fuller_parents(const Case& test_case);
    Result run_guarded(const Case& test_case);
    void put_back(Result& result);
    Inputs adjusted(const Case& test_case, Inputs inputs) const;
    void run_single(const Case& test_case, Result& result);
    Prepared prepare(const Case& test_case, const Inputs& inputs,
                     const std::vector<Place>& written);
    ControlOutcome ask_control(const Case& test_case);
    bool succeeds(const Case& test_case, const SharedInputs& control);

    const Caller& caller_;
    Session& session_;
    const Resources& resources_;
    OwnResources& own_;
    DeadEnds dead_ends_;
    Twins twins_;

    std::mutex mutex_;
    // Whether each has succeeded, by its inputs and whether those were adjusted.
    std::map<std::pair<const Inputs*, bool>, bool> known_controls_;
};

}  // namespace specgate::inline runner
