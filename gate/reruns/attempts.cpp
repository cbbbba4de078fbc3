#include "gate/reruns/attempts.h"

#include <algorithm>

#include "gate/verdict/pairing.h"

namespace specgate::inline gate {
namespace {

Result& own(RunRecord& record, const Result* result) {
    return record.results[static_cast<size_t>(result - record.results.data())];
}

void add_held_up_tests(RunRecord& record, const std::vector<CheckPair>& pairs) {
    std::vector<Result> added;
    for (const auto& [first, repeated] : pairs) {
        if (first == nullptr && !is_suite_error(*repeated)) {
            added.push_back(*repeated);
        } else if (first != nullptr && repeated != nullptr && first->status == Status::skipped) {
            own(record, first) = *repeated;
        }
    }
    std::ranges::move(added, std::back_inserter(record.results));
}

}  // namespace

bool is_complete(const RunRecord& record) {
    return is_evidence(record) &&
           std::ranges::all_of(record.sources, &std::string::empty, &Source::aborted);
}

void add_attempts(RunRecord& record, const RunRecord& again, const std::set<std::string>& ids) {
    if (!is_evidence(again)) {
        return;
    }
    for (Source& source : record.sources) {
        if (const Source* repeated = find_source(again, source.name)) {
            add_sightings(source.objects, repeated->objects);
        }
    }
    const std::vector<CheckPair> pairs = pair_attempts(record, again);
    bool has_cleared_error = false;
    for (const auto& [first, repeated] : pairs) {
        if (first == nullptr || !ids.contains(first->id)) {
            continue;
        }
        if (repeated != nullptr) {
            add_attempt(own(record, first), *repeated);
        } else if (is_suite_error(*first) && is_complete(again)) {
            add_attempt(own(record, first), {.status = Status::passed});
            has_cleared_error = true;
        }
    }
    if (has_cleared_error) {
        add_held_up_tests(record, pairs);
    }
}

}  // namespace specgate::inline gate
