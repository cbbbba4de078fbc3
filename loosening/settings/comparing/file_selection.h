// Whether head's settings leave out a test file that base's ran.
#pragma once

#include "loosening/settings/comparing/setting_changes.h"

namespace specgate::inline loosening {

// The patterns are tried on the repository's files, so one that is only reworded is no weakening.
WeakerSettings find_lost_files(const Settings& base, const Settings& head,
                               const SettingContext& context);

// The files that both sides have, and in which the context's tool finds tests. From its folder.
std::vector<std::string> old_tests_in(const SettingContext& context);

}  // namespace specgate::inline loosening
