#include "gate/verdict/pending_marks.h"

#include <set>

#include "gate/verdict/buckets.h"
#include "gate/verdict/pairing.h"

namespace specgate::inline gate {
namespace {

struct Standing {
    std::set<std::string> working;  // Operations, as head names them, that pass a check at base.
    std::set<std::pair<std::string, std::string>> needed;  // By operation and reason.
};

void add_needs(const Result* base, const Result& head, Standing& standing) {
    const bool is_unaccepted = head.is_refused_by_base || base == nullptr || !was_accepted(*base);
    if (was_refused(head) && is_unaccepted) {
        standing.needed.emplace(head.operation, head.pending);
    }
    for (const Violation& violation : head.violations) {
        if (violation.is_shown_by_base ||
            (base != nullptr && find_counterpart(violation, *base) != nullptr)) {
            standing.needed.emplace(head.operation, violation.pending);
            standing.needed.emplace(head.operation, head.pending);
        }
    }
}

Standing standing_of(const BothSides& records) {
    Standing standing;
    for (const auto& [base, head] : pair_checks(records.base, records.head)) {
        if (head == nullptr) {
            continue;
        }
        if (base != nullptr && base->status == Status::passed) {
            standing.working.insert(head->operation);
        }
        add_needs(base, *head, standing);
    }
    return standing;
}

}  // namespace

std::vector<Loosening> find_needless_marks(const std::vector<SpecChange>& changes,
                                           const BothSides& records) {
    std::vector<const SpecChange*> marks;
    for (const SpecChange& change : changes) {
        if (!change.pending_reason.empty()) {
            marks.push_back(&change);
        }
    }
    if (marks.empty()) {
        return {};
    }
    const Standing standing = standing_of(records);

    // A mark on a shared schema is needed if any of its operations needs it.
    std::set<std::string> settled;
    const auto key_of = [](const SpecChange& mark) {
        return to_string(mark.new_position) +
               (mark.component.empty() ? mark.operation : mark.summary);
    };
    for (const SpecChange* mark : marks) {
        if (standing.needed.contains({mark->operation, mark->pending_reason})) {
            settled.insert(key_of(*mark));
        }
    }
    std::vector<Loosening> loosenings;
    for (const SpecChange* mark : marks) {
        if (standing.working.contains(mark->operation) && settled.insert(key_of(*mark)).second) {
            loosenings.push_back(
                {.position = mark->new_position,
                 .kind = Kind::pending_added,
                 .test = mark->operation,
                 .after = "x-specgate-pending: " + mark->pending_reason,
                 .cover = {.sentence = "base's service already passes what this marks"},
                 .is_setting = true});
        }
    }
    return loosenings;
}

}  // namespace specgate::inline gate
