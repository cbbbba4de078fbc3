// Tells whether the change touches a test's own source, in any language.
#pragma once

#include "repository/git/change.h"
#include "runner/records/run_record.h"

namespace specgate::inline gate {

// Marks those of head's failed tests that are edited or renamed.
void mark_edited_tests(const Change& change, RunRecord& head);

}  // namespace specgate::inline gate
