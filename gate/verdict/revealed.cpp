#include "gate/verdict/revealed.h"

#include <algorithm>

namespace specgate::inline gate {

Finding new_or_revealed(Finding failure) {
    std::vector<Violation>& violations = failure.result.violations;
    if (violations.empty() || !std::ranges::all_of(violations, &Violation::is_shown_by_base)) {
        return failure;
    }
    failure.bucket = Bucket::revealed;
    failure.blocks = std::ranges::any_of(violations, &std::string::empty, &Violation::pending);
    failure.reason = failure.blocks
                         ? "base's service fails this too, so the spec is ahead of the code; build "
                           "it, add `x-specgate-pending: REASON`, or get approval"
                         : "pending: " + violations.front().pending;
    return failure;
}

}  // namespace specgate::inline gate
