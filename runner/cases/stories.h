// Runs a case that takes two requests: a write and a read, or the two ends of a link.
#pragma once

#include "runner/cases/own_resources.h"
#include "runner/run_record.h"

namespace specgate {

void play_story(const Caller& caller, OwnResources& own, const Case& test_case, Result& result);

}  // namespace specgate
