// Names each of a run's report files by what sets it apart in every run, such as "py312/unit.xml".
#pragma once

#include <string>
#include <vector>

namespace specgate::inline runner {

// The paths without the folder that they share, and with times, random parts and the numbers of
// shards masked.
std::vector<std::string> labels_of(const std::vector<std::string>& paths);

}  // namespace specgate::inline runner
