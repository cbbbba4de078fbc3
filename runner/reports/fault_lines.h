// Picks the lines of a failure that say what is wrong.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline runner {

// Trimmed, and without stack frames, quoted source and dumps.
std::vector<std::string_view> lines_of_fault(std::string_view trace);

// The lines that speak of failing. The rest of a program's output is its log, which an honest
// change may alter.
std::string complaints_in(std::string_view output);

}  // namespace specgate::inline runner
