#include "runner/cases/dead_ends.h"

#include <fmt/format.h>

#include "runner/records/held_back.h"

namespace specgate::inline runner {
namespace {

constexpr int telling_streak = 8;

bool is_before_inputs(int status) {
    return status == 401 || status == 403 || status == 404 || status == 405 || status == 410;
}

// Whether the case goes to the usual path, with the usual credentials.
bool takes_usual_way(const Case& test_case) {
    const Aim aim = test_case.expectation.aim;
    return (aim == Aim::success || aim == Aim::refusal) && !test_case.story &&
           !test_case.credentials.only && !(test_case.tested && is_in_path(*test_case.tested));
}

}  // namespace

void DeadEnds::note(const Case& test_case, int status, const Result& result) {
    if (!takes_usual_way(test_case) || status == 0) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    Streak& streak = streaks_[{test_case.operation, test_case.expectation.aim}];
    streak.is_broken = streak.is_broken || result.status != Status::skipped ||
                       !is_before_inputs(status) || (streak.length > 0 && status != streak.status);
    if (!streak.is_broken) {
        streak = {.status = status, .length = streak.length + 1, .last = result};
    }
}

// A whole request, or a further input, may be just what the operation was missing.
bool DeadEnds::spares(const Case& test_case, Result& result) const {
    const std::scoped_lock lock(mutex_);
    const auto found = streaks_.find({test_case.operation, test_case.expectation.aim});
    if (found == streaks_.end() || !takes_usual_way(test_case) || test_case.is_sent_as_is) {
        return false;
    }
    const Streak& streak = found->second;
    if (streak.is_broken || streak.length < telling_streak) {
        return false;
    }
    result.response_status = streak.last.response_status;
    result.excused = streak.last.excused;
    result.note = streak.last.note;
    if (!was_held_back(streak.last)) {
        result.note += fmt::format(" (not sent, since each case before it got {})", streak.status);
    }
    return true;
}

}  // namespace specgate::inline runner
