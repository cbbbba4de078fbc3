// Counts a rerun into the record of the first run.
#pragma once

#include <set>
#include <string>

#include "runner/records/run_record.h"

namespace specgate::inline gate {

// Whether every source is evidence, and ran to its end.
bool is_complete(const RunRecord& record);

// Only the checks of `ids` count: a rerun is no second chance for the others to fail. A failure
// around the tests that the rerun lacks was a flake, and the tests that it kept from running are
// added. The properties of every answer count.
void add_attempts(RunRecord& record, const RunRecord& again, const std::set<std::string>& ids);

}  // namespace specgate::inline gate
