// Keeps the gate from running tests in a sparse checkout that lacks a part of them.
#pragma once

#include "gate/plan/gate_plan.h"

namespace specgate::inline gate {

// Base's checkout would lack the same files, so both sides would agree without proving anything.
// Throws an Error if an API or a suite that is to be run may need a file that is left out.
void refuse_sparse_gaps(const Change& change, const GatePlan& plan);

}  // namespace specgate::inline gate
