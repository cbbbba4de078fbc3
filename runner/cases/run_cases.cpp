#include "runner/cases/run_cases.h"

#include <algorithm>
#include <atomic>

#include "runner/cases/case_runner.h"
#include "support/interrupt.h"
#include "support/parallel.h"
#include "support/text.h"

namespace specgate::inline runner {
namespace {

size_t count_cases(const std::vector<Stage>& stages) {
    size_t count = 0;
    for (const Stage& stage : stages) {
        for (const Lane& lane : stage.lanes) {
            count += lane.size();
        }
    }
    return count;
}

// A fault that only a helping request met, such as one on a first call, goes to the first check
// of its operation. Under --only, there may be none.
void add_stray(const Stray& stray, std::vector<Result>& results) {
    const std::string operation = name_of(*stray.operation);
    Result* first = nullptr;
    for (Result& result : results) {
        if (result.operation != operation) {
            continue;
        }
        if (std::ranges::count(result.violations, stray.violation.id, &Violation::id) > 0) {
            return;
        }
        first = first != nullptr ? first : &result;
    }
    if (first != nullptr) {
        first->curl = has_failed(*first) || stray.curl.empty() ? first->curl : stray.curl;
        first->status = Status::failed;
        first->violations.push_back(stray.violation);
        first->violations.back().message += " (in a request that served another check)";
    }
}

class StageRunner {
public:
    StageRunner(const ContractSuite& suite, const RunSettings& settings, size_t total)
        : session_(suite.api(), settings),
          caller_(suite, session_),
          own_(caller_),
          cases_(caller_, own_),
          total_(total) {}

    CaseRun run(const std::vector<Stage>& stages) {
        try {
            for (const Stage& stage : stages) {
                run_stage(stage);
            }
            own_.clear();
        } catch (const Error& error) {
            run_.breakdown = error.what();
            put_back_in_haste();
        } catch (const Interrupted&) {
            const InterruptDelay delay;
            put_back_in_haste();
            throw;
        }
        for (const Stray& stray : session_.strays()) {
            add_stray(stray, run_.results);
        }
        run_.notes = {session_.throttle().summary()};
        if (own_.leftovers() > 0) {
            run_.notes.push_back("the service would not delete " +
                                 count_of(own_.leftovers(), "resource") + " that the tests made");
        }
        std::erase(run_.notes, "");
        return std::move(run_);
    }

private:
    // What cannot be put back now has been warned of, and the run has its reason to end already.
    void put_back_in_haste() {
        try {
            own_.put_back();
        } catch (const Error&) {
            return;
        }
    }

    void run_stage(const Stage& stage) {
        if (stage.tidying != Tidying::later) {
            own_.clear();
        }
        own_.turn_to(stage.tidying == Tidying::later ? "the first reads" : "the reads");
        std::vector<CaseRun> lanes(stage.lanes.size());
        const size_t workers = only_reads(stage.lanes[0][0]) ? session_.settings().workers : 1;
        for_each_index(lanes.size(), workers, [&](size_t index) {
            lanes[index] = is_broken_ ? CaseRun() : run_lane(stage.lanes[index], stage.tidying);
        });
        for (CaseRun& lane : lanes) {
            std::ranges::move(lane.results, std::back_inserter(run_.results));
        }
        if (const auto broken =
                std::ranges::find_if_not(lanes, &std::string::empty, &CaseRun::breakdown);
            broken != lanes.end()) {
            throw Error(broken->breakdown);
        }
    }

    CaseRun run_lane(const Lane& lane, Tidying tidying) {
        CaseRun run;
        try {
            for (const Case& test_case : lane) {
                if (!only_reads(test_case)) {
                    own_.turn_to(id_of(test_case));
                }
                run.results.push_back(cases_.run(test_case));
                if (tidying == Tidying::after_each) {
                    own_.clear();
                }
                if (const auto& count_case = session_.settings().count_case) {
                    count_case(++done_, total_);
                }
            }
        } catch (const Error& error) {
            is_broken_ = true;
            run.breakdown = error.what();
        }
        return run;
    }

    Session session_;
    Caller caller_;
    OwnResources own_;
    CaseRunner cases_;
    CaseRun run_;
    size_t total_;
    std::atomic<size_t> done_ = 0;
    std::atomic<bool> is_broken_ = false;
};

}  // namespace

CaseRun run_cases(const ContractSuite& suite, const std::vector<Stage>& stages,
                  const RunSettings& settings) {
    return StageRunner(suite, settings, count_cases(stages)).run(stages);
}

}  // namespace specgate::inline runner
