// Puts a weaker setting into the words of a finding.
#pragma once

#include "loosening/finding/loosening.h"
#include "loosening/settings/comparing/run_changes.h"
#include "loosening/settings/files/setup_change.h"

namespace specgate::inline loosening {

// `run` is the command that the weakening belongs to, and empty for one in a tool's own file.
Loosening describe_weaker_setting(const WeakerSetting& weakening, const WeakerRun& run,
                                  const SetupChange& change);

Loosening describe_lost_run(const TestRun& run, const SetupChange& change);

}  // namespace specgate::inline loosening
