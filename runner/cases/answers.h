// Turns an answer into the result of its check.
#pragma once

#include "contracts/checks/judge.h"
#include "runner/calls/calls.h"
#include "runner/records/run_record.h"

namespace specgate::inline runner {

// Judges the answer, by the earlier spec too if there is one. A refusal that is not the
// operation's doing, since a credential or a resource was lacking, is not put down to it.
void record_answer(const Caller& caller, const Case& test_case, const Answer& answer,
                   const AskControl& ask_control, Result& result);

// Whether the result shows no more than a refusal, so that a second attempt would hide no fault.
bool may_run_again(const Result& result);

// Fails the result by a violation that its own request has not shown. `where` says what has.
void add_indirect(Violation violation, const std::string& where, Result& result);

// Adds what a later look has found to a result that has passed so far, or has failed.
void add_judgement(Judgement judgement, Result& result);

}  // namespace specgate::inline runner
