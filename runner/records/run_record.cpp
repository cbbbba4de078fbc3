#include "runner/records/run_record.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "support/text_order.h"

namespace specgate::inline runner {

std::string_view name_of(Status status) {
    constexpr auto names =
        std::to_array<std::string_view>({"passed", "failed", "skipped", "flaky"});
    return names.at(static_cast<size_t>(status));
}

std::optional<Status> status_named(std::string_view name) {
    for (const Status status : {Status::passed, Status::failed, Status::skipped, Status::flaky}) {
        if (name_of(status) == name) {
            return status;
        }
    }
    return std::nullopt;
}

bool has_failed(const Result& result) {
    return result.status == Status::failed || result.status == Status::flaky;
}

bool shows(const Result& result, const Violation& violation) {
    return std::ranges::count(result.violations, violation.id, &Violation::id) > 0;
}

bool shows_all_of(const Result& result, const Result& other) {
    return std::ranges::all_of(other.violations,
                               [&](const Violation& one) { return shows(result, one); });
}

bool has_indirect_violation(const Result& result) {
    return std::ranges::any_of(result.violations, &Violation::is_indirect);
}

bool is_suite_error(const Result& result) {
    return result.is_suite_test && !result.violations.empty() &&
           result.violations[0].id.rule == Rule::suite_error;
}

std::string_view bare_id(const Result& result) {
    const std::string_view id = result.id;
    const std::string suffix = " [" + result.source + "]";
    return id.ends_with(suffix) ? id.substr(0, id.size() - suffix.size()) : id;
}

bool was_accepted(const Result& result) {
    const bool is_success = result.response_status >= 200 && result.response_status < 300;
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

std::vector<const Result*> sorted_by_id(const std::vector<Result>& results) {
    std::vector<std::string_view> ids(results.size());
    std::ranges::transform(results, ids.begin(), &Result::id);
    std::vector<const Result*> sorted;
    sorted.reserve(results.size());
    for (const size_t index : order_of_texts(ids)) {
        sorted.push_back(&results[index]);
    }
    return sorted;
}

const Source* find_source(const RunRecord& record, const std::string& name) {
    const auto found = std::ranges::find(record.sources, name, &Source::name);
    return found == record.sources.end() ? nullptr : &*found;
}

bool is_waived(const Result& result, const RunRecord& record) {
    const Source* source = has_failed(result) ? find_source(record, result.source) : nullptr;
    return source != nullptr && are_waived(result.violations, source->waivers);
}

bool is_evidence(const RunRecord& record) {
    return std::ranges::all_of(record.sources, &std::string::empty, &Source::inconclusive);
}

void add_attempt(Result& result, const Result& again) {
    if (result.status == Status::skipped || again.status == Status::skipped) {
        return;
    }
    result.attempts += again.attempts;
    result.status = result.status == again.status ? result.status : Status::flaky;
    std::ranges::copy(again.signatures, std::back_inserter(result.signatures));
    for (const Violation& violation : again.violations) {
        const auto known = std::ranges::find(result.violations, violation.id, &Violation::id);
        if (known == result.violations.end()) {
            result.violations.push_back(violation);
        } else {
            known->times += violation.times;
        }
    }
}

}  // namespace specgate::inline runner
