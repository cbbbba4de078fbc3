// One run from whatever files tell of it: other runners' reports, run records, or shards.
#pragma once

#include <string>
#include <vector>

#include "runner/records/run_record.h"
#include "runner/secrets/secrets.h"

namespace specgate::inline runner {

// The source that reports belong to, unless they are given a name.
constexpr const char* unnamed_suite = "tests";

struct RunInputs {
    std::vector<std::string> names;  // Files, folders and globs.

    // These concern the reports among them.
    std::string suite = unnamed_suite;
    Shard shard;  // The share of the suite's tests that they hold.

    std::string output;  // Where the record is to go; may be empty.
    Secrets secrets;     // To hide in the reports, beside those of the environment.
};

// Throws an Error for a missing, empty or damaged file, and for shards that don't make one run.
RunRecord load_run(const RunInputs& inputs);

}  // namespace specgate::inline runner
