// Tells a setting that has moved from one that is new or gone.
#pragma once

#include <vector>

#include "loosening/settings/comparing/setting_changes.h"
#include "loosening/settings/files/setup_change.h"

namespace specgate::inline loosening {

// Of the tools' files and of their commands, each once however often its task is called.
std::vector<const Setting*> all_settings_of(const TestSetup& setup);

// From a command line into a file, or the other way: the whole setup has it as often as before.
bool has_only_moved(const WeakerSetting& weakening, const SetupChange& change);

}  // namespace specgate::inline loosening
