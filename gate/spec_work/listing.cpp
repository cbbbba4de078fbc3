#include "gate/spec_work/listing.h"

#include <algorithm>

namespace specgate {

void list_spec_changes(const GatePlan& plan, Verdict& verdict) {
    for (const GatedApi& api : plan.apis) {
        std::ranges::copy(api.diff.changes, std::back_inserter(verdict.spec_changes));
    }
}

void list_dropped_check(const Result& dropped, const std::string& operation_at_head,
                        Verdict& verdict) {
    SpecChange change = operation_at_head.empty() ? operation_removed(dropped.operation, {})
                                                  : SpecChange{.rule = "case-dropped",
                                                               .operation = operation_at_head,
                                                               .message = "yields fewer cases",
                                                               .loosens_tests = true};
    std::vector<SpecChange>& changes = verdict.spec_changes;
    auto known = std::ranges::find_if(changes, [&](const SpecChange& other) {
        return other.rule == change.rule && other.operation == change.operation;
    });
    if (known == changes.end()) {
        known = changes.insert(known, std::move(change));
    }
    known->dropped_checks.push_back(dropped.id);
}

void relate_to_spec_changes(const GatePlan& /*plan*/, const BothSides& /*records*/,
                            Verdict& /*verdict*/) {}

}  // namespace specgate
