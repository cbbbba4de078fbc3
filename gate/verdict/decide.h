// Makes the verdict. It reads no file and runs nothing, so equal evidence gives an equal verdict.
#pragma once

#include "gate/verdict/gate_evidence.h"

namespace specgate::inline gate {

Verdict decide(const GateEvidence& evidence, const Policy& policy);

}  // namespace specgate::inline gate
