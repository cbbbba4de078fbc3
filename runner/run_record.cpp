#include "runner/run_record.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace specgate {

std::string_view name_of(Status status) {
    constexpr auto names =
        std::to_array<std::string_view>({"passed", "failed", "skipped", "flaky"});
    return names.at(static_cast<size_t>(status));
}

bool has_failed(const Result& result) {
    return result.status == Status::failed || result.status == Status::flaky;
}

bool was_accepted(const Result& result) {
    const bool is_success = result.response_status >= 200 && result.response_status < 400;
    return !result.expects_refusal &&
           (result.status == Status::passed || (has_failed(result) && is_success));
}

bool was_refused(const Result& result) {
    return result.status == Status::skipped && result.response_status >= 300;
}

bool was_throttled(const Result& result) {
    return result.status == Status::skipped && result.response_status == 429;
}

bool proves_operation(const Result& result) {
    return was_accepted(result) || (result.status == Status::flaky && !result.expects_refusal);
}

std::vector<std::string> unproven_operations(const RunRecord& record) {
    std::map<std::pair<std::string, std::string>, bool> is_proven;
    for (const Result& result : record.results) {
        if (!result.operation.empty()) {
            is_proven[{result.operation, result.source}] |= proves_operation(result);
        }
    }
    std::set<std::string> unproven;
    for (const auto& [key, proven] : is_proven) {
        if (!proven) {
            unproven.insert(key.first);
        }
    }
    return {unproven.begin(), unproven.end()};
}

void add_attempt(Result& result, const Result& again) {
    if (result.status == Status::skipped || again.status == Status::skipped) {
        return;
    }
    ++result.attempts;
    result.status = result.status == again.status ? result.status : Status::flaky;
    for (const Violation& violation : again.violations) {
        const auto known = std::ranges::find(result.violations, violation.id, &Violation::id);
        if (known == result.violations.end()) {
            result.violations.push_back(violation);
        } else {
            ++known->times;
        }
    }
}

}  // namespace specgate
