// Deviations from the spec that the whole service has at base, such as ignoring Content-Type.
#pragma once

#include <string>

#include "runner/records/run_record.h"

namespace specgate::inline gate {

// Whether most of base's operations that had the occasion deviate as `violation` says that head's
// `check` does. The occasion is an answer of the same status, for a fault in the answer itself,
// and otherwise a case of the same sort.
bool is_habit(const Violation& violation, const Result& check, const RunRecord& base);

}  // namespace specgate::inline gate
