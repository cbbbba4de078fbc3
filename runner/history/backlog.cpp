#include "runner/history/backlog.h"

#include <algorithm>

#include "runner/history/history.h"

namespace specgate::inline runner {
namespace {

// Only the gate knows that two of its runs had the same code: a report may come from anywhere.
bool is_same_code(const PastRun& first, const PastRun& second) {
    return (first.kind == "base" || first.kind == "head") && first.kind == second.kind &&
           first.code.commit == second.code.commit && !first.code.is_dirty && !second.code.is_dirty;
}

bool is_reversal(Status first, Status second) {
    return (first == Status::passed && second == Status::failed) ||
           (first == Status::failed && second == Status::passed);
}

// One check, followed from run to run.
struct Track {
    StandingFailure failure;
    bool stands = false;
    const PastRun* last_run = nullptr;
    Status last_status = Status::skipped;
    size_t passes_to_clear = 0;

    void follow(const PastRun& run, PastResult result) {
        const bool has_flaked =
            result.status == Status::flaky ||
            (is_reversal(last_status, result.status) && is_same_code(*last_run, run));
        last_run = &run;
        last_status = result.status;
        failure.runs += result.status == Status::skipped ? 0 : 1;
        failure.flakes += has_flaked ? 1 : 0;
        if (has_flaked) {
            passes_to_clear = runs_to_clear_flake;
        } else if (result.status == Status::passed && passes_to_clear > 0) {
            --passes_to_clear;
        }

        if (!stands) {
            failure.first_commit = run.code.commit;
            failure.first_time = run.time;
            failure.age_in_runs = 0;
        }
        ++failure.age_in_runs;
        stands = is_in_trouble(result) || passes_to_clear > 0;
        if (is_in_trouble(result)) {
            failure.result = std::move(result);
        }
        if (has_flaked || (stands && last_status == Status::passed)) {
            failure.result.status = Status::flaky;
        }
    }
};

using Tracks = std::map<std::pair<std::string, std::string>, Track>;

BacklogStep take_step(const PastRun& run, std::vector<PastResult> results, Tracks& tracks) {
    BacklogStep step{run};
    for (PastResult& result : results) {
        Track& track = tracks[{result.source, result.id}];
        const bool stood = track.stands;
        track.follow(run, std::move(result));
        step.added += track.stands && !stood ? 1 : 0;
        step.removed += stood && !track.stands ? 1 : 0;
    }
    for (auto& [key, track] : tracks) {
        const auto source = run.is_whole.find(key.first);
        if (track.last_run != &run && source != run.is_whole.end() && source->second) {
            step.removed += track.stands ? 1 : 0;
            track = {};
        }
        step.standing += track.stands ? 1 : 0;
    }
    return step;
}

}  // namespace

std::string_view state_of(const StandingFailure& failure) {
    return failure.result.pending.empty() ? name_of(failure.result.status) : "pending";
}

double flake_rate_of(const StandingFailure& failure) {
    return failure.runs == 0
               ? 0
               : static_cast<double>(failure.flakes) / static_cast<double>(failure.runs);
}

size_t age_in_days(const StandingFailure& failure, Moment now) {
    return static_cast<size_t>(std::max(now - failure.first_time, Moment{0}) / one_day);
}

Backlog backlog_of(const History& history, const std::vector<PastRun>& runs) {
    Backlog backlog;
    Tracks tracks;
    for (const PastRun& run : runs) {
        backlog.steps.push_back(take_step(run, history.notable_results_of(run), tracks));
    }
    for (auto& [key, track] : tracks) {
        if (track.stands) {
            backlog.failures.push_back(std::move(track.failure));
        }
    }
    return backlog;
}

std::string_view trend_of(const Backlog& backlog) {
    if (backlog.steps.size() < 2 || backlog.steps.back().added == backlog.steps.back().removed) {
        return "steady";
    }
    return backlog.steps.back().added > backlog.steps.back().removed ? "growing" : "shrinking";
}

}  // namespace specgate::inline runner
