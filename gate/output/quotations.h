// What a verdict quotes from the repository's files.
#pragma once

#include "gate/plan/gate_plan.h"
#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

// Adds the spec lines that its findings speak of, and hides the credentials in all that is quoted.
// This comes last, since an approval is bound to the text as it is written.
Verdict with_quotations(Verdict verdict, const Change& change, const GatePlan& plan);

}  // namespace specgate::inline gate
