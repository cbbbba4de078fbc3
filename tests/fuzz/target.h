// What each fuzz target defines. It may throw an Error, which is how bad input is refused; any
// other exception, a crash, a leak or a hang is a finding.
#pragma once

#include <string>

namespace specgate {

void read_fuzzed(const std::string& input);

// Of a file in tests/fuzz/.
std::string contents_of_sample(const std::string& name);

}  // namespace specgate
