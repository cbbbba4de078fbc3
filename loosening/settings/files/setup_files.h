// Which files configure tests, and reading them into one side's setup.
#pragma once

#include <string>

#include "loosening/settings/rules/setting.h"

namespace specgate::inline loosening {

bool is_setup_file(const std::string& path);

// Throws an Error if the file is malformed. What is set for a test or task that `earlier`, the
// file's text at base, does not name is left out: it is an addition.
void read_setup_file(const std::string& path, const std::string& text, const std::string& earlier,
                     TestSetup& setup);

}  // namespace specgate::inline loosening
