// Runs cases against one started instance of a service, and tidies up between them. It holds all
// that the run has made there and learned of it.
#pragma once

#include <set>

#include "runner/cases/case_runner.h"
#include "runner/cases/schedule.h"
#include "runner/cases/usual_answers.h"

namespace specgate::inline runner {

class Shift {
public:
    explicit Shift(const Caller& caller) : own_(caller), cases_(caller, own_) {}

    void begin(const Stage& stage);

    // Cases that only read may run at the same time. Throws an Error if the service is down.
    Result run(const Case& test_case, Tidying tidying);

    // Runs a case outside the schedule. What it makes is deleted with the rest.
    Result run_aside(const Case& test_case);

    OwnResources& own() { return own_; }

private:
    Result run_and_tidy(const Case& test_case);
    Result run_on_what_is_left(const Case& test_case);

    OwnResources own_;
    CaseRunner cases_;
    UsualAnswers usual_;
    const Operation* last_writer_ = nullptr;
    std::set<const Operation*> unhindered_;  // Each has answered alike with used and new parents.
};

}  // namespace specgate::inline runner
