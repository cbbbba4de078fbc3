#include "gate/verdict/allowances.h"

#include <algorithm>
#include <map>
#include <set>

#include "gate/verdict/buckets.h"
#include "gate/verdict/habits.h"
#include "gate/verdict/revealed.h"
#include "support/text.h"

namespace specgate::inline gate {
namespace {

bool is_failure_at_head(const Finding& finding) {
    return finding.bucket != Bucket::vanished && finding.bucket != Bucket::fixed &&
           !finding.result.case_name.empty() && has_failed(finding.result) &&
           !finding.result.violations.empty();
}

std::vector<Waiver> waivers_in(const RunRecord& record, const std::string& name) {
    const Source* source = find_source(record, name);
    return source != nullptr ? source->waivers : std::vector<Waiver>();
}

std::string name_waivers(const std::vector<Violation>& violations,
                         const std::vector<Waiver>& waivers) {
    std::set<std::string> texts;
    for (const Violation& violation : violations) {
        texts.insert(text_of(*find_waiver(waivers, violation.id)));
    }
    return join({texts.begin(), texts.end()}, "; ");
}

class Allowances {
public:
    Allowances(const RunRecord& base, const RunRecord& head, const std::vector<CheckPair>& pairs)
        : base_(base), head_(head) {
        for (const auto& [before, after] : pairs) {
            if (before != nullptr && !before->case_name.empty()) {
                old_operations_.emplace(before->source, shape_at_base(*before));
            }
            if (before != nullptr && after != nullptr && has_failed(*after)) {
                counterparts_[after->id] = before;
            }
        }
    }

    void apply(Finding& finding) const {
        const auto found = counterparts_.find(finding.result.id);
        const Result* before = found != counterparts_.end() ? found->second : nullptr;
        // No waiver hides that a request which worked is now refused.
        if (before == nullptr || !was_accepted(*before) || proves_operation(finding.result)) {
            apply_waivers(finding);
        }
        if (finding.bucket == Bucket::new_failure) {
            apply_habits(before, finding);
        }
    }

private:
    // A waiver that base lacks needs a person, or a change could relax its own gate.
    void apply_waivers(Finding& finding) const {
        std::vector<Violation>& violations = finding.result.violations;
        const std::vector<Waiver> now = waivers_in(head_, finding.result.source);
        const std::vector<Waiver> earlier = waivers_in(base_, finding.result.source);
        if (are_waived(violations, now)) {
            finding.bucket = Bucket::waived;
            finding.blocks = finding.blocks && !are_waived(violations, earlier);
            finding.reason = name_waivers(violations, now) +
                             (finding.blocks ? "\nthis waiver is new, so it needs approval" : "");
            return;
        }
        const size_t erased = std::erase_if(violations, [&](const Violation& violation) {
            return find_waiver(now, violation.id) != nullptr &&
                   find_waiver(earlier, violation.id) != nullptr;
        });
        if (erased > 0 && finding.bucket == Bucket::new_failure) {
            finding = new_or_revealed(std::move(finding));
        }
    }

    void apply_habits(const Result* before, Finding& finding) const {
        const Result& check = finding.result;
        const bool is_new_operation =
            !old_operations_.contains({check.source, shape_at_base(check)});
        const bool is_improved = before != nullptr && has_started_refusing(*before, check);
        const auto is_usual = [&](const Violation& violation) {
            return violation.is_shown_by_base || is_habit(violation, check, base_);
        };
        if (!(is_new_operation || is_improved) ||
            !std::ranges::all_of(check.violations, is_usual)) {
            return;
        }
        if (is_improved) {
            finding = improvement(check);
            return;
        }
        finding.bucket = Bucket::revealed;
        finding.reason =
            "the operation is new, and does as most of base's do; mend it, `waive` the rule, or "
            "get approval";
    }

    const RunRecord& base_;
    const RunRecord& head_;
    std::set<std::pair<std::string, std::string>> old_operations_;  // By source and shape.
    std::map<std::string_view, const Result*> counterparts_;        // Of head's failures, by id.
};

}  // namespace

void make_allowances(const RunRecord& base, const RunRecord& head,
                     const std::vector<CheckPair>& pairs, std::vector<Finding>& findings) {
    if (std::ranges::none_of(findings, is_failure_at_head)) {
        return;
    }
    const Allowances allowances(base, head, pairs);
    for (Finding& finding : findings) {
        if (is_failure_at_head(finding)) {
            allowances.apply(finding);
        }
    }
}

}  // namespace specgate::inline gate
