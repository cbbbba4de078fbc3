// Tells an old test that no longer fits the code's names from one that finds other behaviour.
#pragma once

#include "runner/records/run_record.h"

namespace specgate::inline gate {

// Whether the test failed because something that it imports, calls or sets up has been renamed or
// has other parameters. A compiler would have refused such a test before it ran.
bool is_misfit(const Result& failure);

}  // namespace specgate::inline gate
