// Puts the spec's changes into the verdict, and ties the checks that they affect to them.
#pragma once

#include "gate/plan/gate_plan.h"
#include "gate/verdict/reruns.h"
#include "gate/verdict/verdict.h"

namespace specgate::inline gate {

void list_spec_changes(const GatePlan& plan, Verdict& verdict);

// Lists a check of base that head's spec no longer yields under the change that is its cause.
// `operation_at_head` is empty if head has no results for its operation.
void list_dropped_check(const Result& dropped, const std::string& operation_at_head,
                        Verdict& verdict);

// Once the runs are compared: names the change behind each excused check, and reports a pending
// mark on what works as a loosening.
void relate_to_spec_changes(const BothSides& records, Verdict& verdict);

}  // namespace specgate::inline gate
