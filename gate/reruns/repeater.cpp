#include "gate/reruns/repeater.h"

#include <algorithm>
#include <optional>

#include "gate/verdict/pairing.h"

namespace specgate::inline gate {
namespace {

constexpr size_t checks_for_each_open_one = 10;

bool bears_out(const Result& known, const Result& again) {
    return known.response_status == again.response_status &&
           (again.status != Status::skipped || known.status == Status::skipped) &&
           shows_all_of(again, known);
}

std::vector<std::string> outcomes_of(const Result& result) {
    const std::string subject = result.case_name.empty() ? result.id : result.operation;
    if (result.violations.empty()) {
        return {subject + "\n" + std::to_string(result.response_status)};
    }
    std::vector<std::string> outcomes;
    outcomes.reserve(result.violations.size());
    for (const Violation& violation : result.violations) {
        outcomes.push_back(subject + "\n" + text_of(violation.id));
    }
    return outcomes;
}

}  // namespace

// Only what it confirms, since a helping request's fault goes to another check when few are run.
// Nothing unless it confirms enough.
std::optional<RunRecord> Repeater::confirmed_part(const RunRecord& known, const RunRecord& partial,
                                                  const std::set<std::string>& ids) const {
    RunRecord part{.sources = partial.sources};
    size_t room = ids.size() / checks_for_each_open_one;
    for (const CheckPair& pair : pair_attempts(known, partial)) {
        const Result* first = pair.base;
        if (first == nullptr || !ids.contains(first->id)) {
            continue;
        }
        if (pair.head == nullptr || !bears_out(*first, *pair.head)) {
            if (room == 0 || !may_stay_open_ || !may_stay_open_(*first)) {
                return std::nullopt;
            }
            --room;
            continue;
        }
        Result& result = part.results.emplace_back(*pair.head);
        std::erase_if(result.violations, [&](const Violation& one) { return !shows(*first, one); });
        result.status = result.violations.empty() ? first->status : result.status;
    }
    return part;
}

RunRecord Repeater::repeat(const RunRecord& known, const std::set<std::string>& ids) {
    if (needs_whole_runs_) {
        return run_({});
    }
    RunRecord again = run_(ids);
    if (!is_partial(again)) {
        return again;
    }
    if (auto part = is_evidence(again) ? confirmed_part(known, again, ids) : std::nullopt) {
        return std::move(*part);
    }
    needs_whole_runs_ = true;
    return run_({});
}

bool is_partial(const RunRecord& record) {
    return std::ranges::any_of(record.sources, &Source::is_partial);
}

std::set<std::string> one_of_each_outcome(const RunRecord& record, const ResultFilter& is_wanted,
                                          const ResultFilter& is_settled) {
    std::set<std::string> shown;
    for (const Result& result : record.results) {
        if (is_settled && is_settled(result)) {
            std::ranges::move(outcomes_of(result), std::inserter(shown, shown.end()));
        }
    }
    std::set<std::string> ids;
    for (const Result& result : record.results) {
        if (!is_wanted(result)) {
            continue;
        }
        for (std::string& outcome : outcomes_of(result)) {
            if (shown.insert(std::move(outcome)).second) {
                ids.insert(result.id);
            }
        }
    }
    return ids;
}

}  // namespace specgate::inline gate
