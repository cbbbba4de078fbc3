// The failures that stand after a line of runs, and how their number has moved.
#pragma once

#include <string>
#include <vector>

#include "runner/history/past_run.h"

namespace specgate::inline runner {

class History;

// One pass proves no fix, so a flaky check stands until it has passed this many runs in a row.
constexpr size_t runs_to_clear_flake = 20;

struct StandingFailure {
    PastResult result;  // The latest in which it was in trouble.

    // Of the run since which it has stood.
    std::string first_commit;
    Moment first_time = 0;
    size_t age_in_runs = 0;  // That one included.

    size_t runs = 0;    // All in which it passed or failed.
    size_t flakes = 0;  // Those in which it did both on the same code.
};

// "failed", "flaky" or "pending".
std::string_view state_of(const StandingFailure& failure);

double flake_rate_of(const StandingFailure& failure);
size_t age_in_days(const StandingFailure& failure, Moment now);

// The list after one run.
struct BacklogStep {
    PastRun run;
    size_t standing = 0;
    size_t added = 0;
    size_t removed = 0;
};

struct Backlog {
    std::vector<StandingFailure> failures;  // Sorted by source and id.
    std::vector<BacklogStep> steps;         // The oldest first.
};

// `runs` are some of the history's, in its order.
Backlog backlog_of(const History& history, const std::vector<PastRun>& runs);

// What the latest run did to the list: "growing", "shrinking" or "steady".
std::string_view trend_of(const Backlog& backlog);

}  // namespace specgate::inline runner
