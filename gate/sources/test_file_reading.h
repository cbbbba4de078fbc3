// Reads one test file of the working tree as the loosening check would.
#pragma once

#include <string>

#include "assertions/model/suite.h"

namespace specgate::inline gate {

// The tests of the file at `path`, which is from the current folder. Helpers and set-up are
// followed into the repository's other files. Throws an Error that says why, if the check would not
// read the file's assertions.
Suite read_test_file(const std::string& path);

}  // namespace specgate::inline gate
