// What history keeps of a run, as plain values.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "runner/records/run_record.h"

namespace specgate::inline runner {

// Milliseconds since 1970.
using Moment = std::int64_t;

constexpr Moment one_day = Moment{24} * 60 * 60 * 1000;

Moment present_moment();

// "2026-01-31T09:30:00Z"
std::string iso_time(Moment moment);

// The code that a run tested.
struct TestedCode {
    std::string commit;     // Empty outside git.
    bool is_dirty = false;  // There were changes on top of the commit.

    // These put commits in order.
    Moment commit_time = 0;
    std::int64_t depth = 0;  // The number of commits that lead up to it.
};

struct PastRun {
    std::string uid;  // The same in every history that the run is merged into.
    Moment time = 0;
    std::string kind;  // The command, "test" or "record"; or the gate's side, "base" or "head".
    TestedCode code;
    std::map<std::string, bool> is_whole;  // For each source: whether what it lacks is gone.
};

struct PastResult {
    std::string source;
    std::string id;  // Without the name of its source.
    std::string operation;
    Status status = Status::passed;
    std::string pending;     // Why the spec says that it may not work yet, unless it works.
    std::string violations;  // Their ids, one to a line.
    std::string message;     // Of the first violation.
};

// It failed, flaked or is pending.
bool is_in_trouble(const PastResult& result);

// A run that ends now. Both leave out the sources that are no evidence, and shards.
PastRun past_run_of(const RunRecord& record, std::string kind, TestedCode code);
std::vector<PastResult> past_results_of(const RunRecord& record);

}  // namespace specgate::inline runner
