#include "gate/verdict/changed_exit.h"

#include <algorithm>

#include <fmt/format.h>

namespace specgate::inline gate {
namespace {

bool has_ended(const Source* source) {
    return source != nullptr && source->exit_code && source->inconclusive.empty() &&
           source->aborted.empty();
}

// Mocha exits with the number of its failures. One that is flaky may not have been among them.
bool is_count_of_failures(const Source& source, const RunRecord& record) {
    int steady = 0;
    int all = 0;
    for (const Result& result : record.results) {
        steady += result.source == source.name && result.status == Status::failed ? 1 : 0;
        all += result.source == source.name && has_failed(result) ? 1 : 0;
    }
    return source.exit_code >= steady && source.exit_code <= all;
}

bool has_finding(const std::vector<Finding>& known, const Source& source, Bucket bucket) {
    return std::ranges::any_of(known, [&](const Finding& finding) {
        return finding.bucket == bucket && finding.result.source == source.name &&
               has_failed(finding.result);
    });
}

// 1 is the mildest way to fail: runners keep other codes for errors and crashes.
bool is_explained(int before, int after, const Source& source, const std::vector<Finding>& known) {
    return after == 0 || after == before || (after == 1 && before != 0) ||
           has_finding(known, source, Bucket::new_failure) ||
           (before == 0 && has_finding(known, source, Bucket::flaky));
}

Finding finding_for(int before, int after, const Source& source) {
    const Violation violation{{Rule::suite_error},
                              fmt::format("it exits with {}, and at base with {}", after, before)};
    return {.blocks = true,
            .result = {.id = fmt::format("(the exit of {})", source.name),
                       .source = source.name,
                       .status = Status::failed,
                       .violations = {violation},
                       .is_suite_test = true},
            .reason =
                "its old failures do not explain that; run it to see what else fails, and "
                "mend that or get approval",
            .may_be_harmless = true};
}

}  // namespace

std::vector<Finding> find_changed_exits(const RunRecord& base, const RunRecord& head,
                                        const std::vector<Finding>& known) {
    std::vector<Finding> exits;
    for (const Source& source : head.sources) {
        const Source* earlier = find_source(base, source.name);
        if (!has_ended(earlier) || !has_ended(&source)) {
            continue;
        }
        const int before = earlier->exit_code.value_or(0);
        const int after = source.exit_code.value_or(0);
        const bool counts_failures =
            is_count_of_failures(*earlier, base) && is_count_of_failures(source, head);
        if (!counts_failures && !is_explained(before, after, source, known)) {
            exits.push_back(finding_for(before, after, source));
        }
    }
    return exits;
}

}  // namespace specgate::inline gate
