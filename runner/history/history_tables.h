// The tables of a history, and their version.
#pragma once

#include "runner/history/sql.h"

namespace specgate::inline runner {

// Gives an empty or older file today's tables. Throws an Error for a file of a later version or of
// another program, and leaves that as it is.
void bring_up_to_date(const SqlDatabase& database);

}  // namespace specgate::inline runner
