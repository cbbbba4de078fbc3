// Finds the optional parameters whose made-up value every operation refuses.
#pragma once

#include <vector>

#include "runner/cases/schedule.h"
#include "runner/records/run_record.h"

namespace specgate::inline runner {

// Gives each valid check that was refused with such a value the note of refused_input.h. It takes
// two operations that succeed until the parameter is added, and none that accepts the value.
void note_refused_values(const std::vector<Stage>& stages, std::vector<Result>& results);

}  // namespace specgate::inline runner
