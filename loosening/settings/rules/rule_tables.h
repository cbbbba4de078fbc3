// Every key and option that specgate knows. The first row that fits is used.
#pragma once

#include <vector>

#include "loosening/settings/rules/rule.h"

namespace specgate::inline loosening {

// By the end of a key in one of the tool's files.
const std::vector<SettingRule>& key_rules();

// By an option's name with its hyphens, or Maven's "-Dname".
const std::vector<SettingRule>& option_rules();

}  // namespace specgate::inline loosening
