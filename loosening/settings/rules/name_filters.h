// The expressions by which runners choose tests by name or tag.
#pragma once

#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

// Appends one setting for each name in `filter.value`, such as "api and not slow", "a|b", "~slow",
// "Category!=Slow" or "*-Flaky.*". Where the filter itself skips, each name does the opposite.
void add_name_filter(const Setting& filter, Settings& settings);

}  // namespace specgate::inline loosening
