// Joins the records of one run: its shards, and its several APIs and suites.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "runner/records/run_record.h"

namespace specgate::inline runner {

// Each record comes with its path. Throws an Error if a shard is missing, repeated, or of another
// run. No source of the result is a shard.
RunRecord merge_records(std::vector<std::pair<std::string, RunRecord>> records);

}  // namespace specgate::inline runner
