// The results of a run so far. Threads may share it.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <vector>

#include "runner/calls/session.h"
#include "runner/cases/schedule.h"
#include "runner/records/run_record.h"

namespace specgate::inline runner {

class Logbook {
public:
    Logbook(const std::vector<Stage>& stages, const RunSettings& settings);

    // Also shows how far the run has come.
    void enter(const Case& test_case, Result result);

    // Null for a case that has yet to run.
    Result* find(const Case& test_case);

    // Forgets the results of the cases that come later in the schedule.
    void rewind_to(const Case& test_case);

    // In the order of the schedule, and with the strays added to them.
    std::vector<Result> close(const std::vector<Stray>& strays);

private:
    void show_progress();

    const RunSettings& settings_;
    std::vector<const Case*> schedule_;
    std::mutex mutex_;
    std::map<const Case*, Result> results_;
    std::chrono::steady_clock::time_point last_report_ = std::chrono::steady_clock::now();
};

}  // namespace specgate::inline runner
