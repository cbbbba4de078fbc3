// Notices that base's commands use head's code.
#pragma once

#include <string>

#include "repository/checkout/ignored_files.h"

namespace specgate::inline repository {

// The first path in `text` that is in head's tree although git gives base its own; empty if there
// is none. What git ignores, such as a virtual environment, may serve both sides.
std::string find_head_path(const std::string& text, const Change& change);

// The files of the working tree that a command opens if it loads what the change has altered.
std::vector<std::filesystem::path> telltale_files(const Change& change,
                                                  const IgnoredFiles& ignored);

}  // namespace specgate::inline repository
