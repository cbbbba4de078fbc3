// Keeps ids unique: duplicates become one result, and tests that only share a name are numbered.
#pragma once

#include <string_view>
#include <vector>

#include "runner/run_record.h"

namespace specgate {

// `results` are of one source, and sorted by id. Those with the same id and exact name are
// duplicates, of which the worst wins. The others keep their order: "name", "name <#2>" and so on.
void settle_namesakes(std::vector<Result>& results);

// The id without its source and its number.
std::string_view shared_name(const Result& result);

// Appends one source's record. Where an id is taken, it gets " [SOURCE]".
void add_source(RunRecord part, RunRecord& record);

}  // namespace specgate
