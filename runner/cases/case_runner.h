// Runs one case: prepares what it needs, sends it, and judges the answer.
#pragma once

#include <map>
#include <mutex>

#include "contracts/judge.h"
#include "runner/cases/own_resources.h"
#include "runner/run_record.h"

namespace specgate {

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
    void run_single(const Case& test_case, Result& result);
    Prepared prepare(const Case& test_case, const Inputs& inputs,
                     const std::vector<Place>& written);
    ControlOutcome ask_control(const Case& test_case);
    bool succeeds(const Case& test_case, const SharedInputs& control);
    void explain_refusal(const Case& test_case, const Answer& answer, Result& result);
    void judge_missing_resource(const Answer& answer, Result& result);

    const Caller& caller_;
    Session& session_;
    const Resources& resources_;
    OwnResources& own_;

    std::mutex mutex_;
    std::map<const Inputs*, bool> known_controls_;
};

// Fills in the result from an answer, which may be judged by the earlier spec too.
void record_answer(const Case& test_case, const Answer& answer, const AskControl& ask_control,
                   const RunSettings& settings, Result& result);

// Adds what a later look has found to a result that has passed so far, or has failed.
void add_judgement(Judgement judgement, Result& result);

}  // namespace specgate
