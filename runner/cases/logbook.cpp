#include "runner/cases/logbook.h"

#include <utility>

#include <fmt/format.h>

#include "runner/cases/answers.h"

namespace specgate::inline runner {
namespace {

// A CI log has no progress bar, and some runners end a job that stays silent.
constexpr Seconds time_between_reports{30};

// A fault that only a helping request met, such as one on a first call, goes to the first check
// of its operation. Under --only, there may be none.
void add_stray(const Stray& stray, std::vector<Result>& results) {
    const std::string operation = name_of(*stray.operation);
    Result* first = nullptr;
    for (Result& result : results) {
        if (result.operation != operation) {
            continue;
        }
        if (shows(result, stray.violation)) {
            return;
        }
        first = first != nullptr ? first : &result;
    }
    if (first != nullptr) {
        first->curl = has_failed(*first) || stray.curl.empty() ? first->curl : stray.curl;
        add_indirect(stray.violation, "in a request that served another check", *first);
    }
}

}  // namespace

Logbook::Logbook(const std::vector<Stage>& stages, const RunSettings& settings)
    : settings_(settings), schedule_(cases_in(stages)) {}

void Logbook::enter(const Case& test_case, Result result) {
    const std::scoped_lock lock(mutex_);
    results_[&test_case] = std::move(result);
    show_progress();
}

void Logbook::show_progress() {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_report_ >= time_between_reports) {
        last_report_ = now;
        settings_.warn(fmt::format("{} of {} checks are done", results_.size(), schedule_.size()));
    }
    if (settings_.count_case) {
        settings_.count_case(results_.size(), schedule_.size());
    }
}

Result* Logbook::find(const Case& test_case) {
    const std::scoped_lock lock(mutex_);
    const auto found = results_.find(&test_case);
    return found != results_.end() ? &found->second : nullptr;
}

void Logbook::rewind_to(const Case& test_case) {
    const std::scoped_lock lock(mutex_);
    for (auto later = schedule_.rbegin(); *later != &test_case; ++later) {
        results_.erase(*later);
    }
}

std::vector<Result> Logbook::close(const std::vector<Stray>& strays) {
    std::vector<Result> results;
    for (const Case* test_case : schedule_) {
        if (Result* result = find(*test_case)) {
            results.push_back(std::move(*result));
        }
    }
    for (const Stray& stray : strays) {
        add_stray(stray, results);
    }
    return results;
}

}  // namespace specgate::inline runner
