// The cautious check for test files that cannot be parsed: it goes by the words on their lines.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "assertions/model/change.h"
#include "assertions/model/suite.h"
#include "loosening/finding/report.h"

namespace specgate::inline loosening {

using UnreadFiles = std::map<std::string, Gaps>;

// The changed test files in languages without an adapter.
UnreadFiles find_files_without_adapter(const TreeChange& change);

// Compares the gaps of each of `unread` line by line, and adds a note that says so to the report.
std::vector<Loosening> check_unread_files(const UnreadFiles& unread, const TreeChange& change,
                                          LooseningReport& report);

}  // namespace specgate::inline loosening
