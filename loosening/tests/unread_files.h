// Picks the changed test files that get only the line check, and says so in the report.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "assertions/model/change.h"
#include "loosening/finding/report.h"
#include "loosening/tests/line_check.h"

namespace specgate::inline loosening {

// Of each file, the line of its first syntax error; 0 if no adapter reads its language.
using UnreadFiles = std::map<std::string, int>;

// The changed test files in languages without an adapter.
UnreadFiles find_files_without_adapter(const TreeChange& change, const TestFiles& test_files);

// Gives their loosenings, and adds a note on each to the report.
std::vector<Loosening> check_unread_files(const UnreadFiles& unread, const TreeChange& change,
                                          const TestFiles& test_files, LooseningReport& report);

}  // namespace specgate::inline loosening
