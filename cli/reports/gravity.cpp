#include "cli/reports/gravity.h"

#include <algorithm>

namespace specgate::inline cli {

Gravity gravity_of(const Result& result, const Violation& violation) {
    const ViolationId& id = violation.id;
    switch (id.rule) {
        case Rule::not_put_back: return Gravity::breach;
        case Rule::accepted:
            return id.keyword.ends_with("-credentials") ? Gravity::breach : Gravity::lax;
        case Rule::server_error:
        case Rule::timeout:
        case Rule::broken_response: return Gravity::crash;
        case Rule::latency: return Gravity::slow;
        default: break;
    }
    if (cause_of(id.rule) == Cause::write) {
        return Gravity::lost_write;
    }
    if (!result.expects_refusal || id.status / 100 != 4) {
        return Gravity::wrong_answer;
    }
    return id.rule == Rule::undocumented_status ? Gravity::unlisted_refusal
                                                : Gravity::faulty_refusal;
}

Gravity gravity_of(const Result& result) {
    Gravity worst = result.violations.empty() ? Gravity::wrong_answer : Gravity::unlisted_refusal;
    for (const Violation& violation : result.violations) {
        worst = std::min(worst, gravity_of(result, violation));
    }
    return worst;
}

}  // namespace specgate::inline cli
