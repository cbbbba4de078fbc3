#include "runner/cases/twins.h"

namespace specgate::inline runner {
namespace {

// A value under test is kept from becoming a name or an id of the run's own. A switch never does.
bool is_sent_like_any_other(const Case& test_case) {
    const Json* tested =
        test_case.tested ? find_value(test_case.inputs, *test_case.tested) : nullptr;
    return test_case.written.empty() && (tested == nullptr || tested->is_boolean());
}

bool asks_only_for_success(const Expectation& expected) {
    return expected.aim == Aim::success && expected.statuses.empty() && expected.media_type.empty();
}

}  // namespace

// Nothing for a case that has to be sent whatever others have shown.
std::optional<Twins::Likeness> Twins::likeness_of(const Case& test_case) const {
    const Operation& operation = *test_case.operation;
    if (is_safe_method(operation.method) || test_case.story ||
        !asks_only_for_success(test_case.expectation) || !is_sent_like_any_other(test_case)) {
        return std::nullopt;
    }
    return Likeness(&operation, test_case.inputs_digest,
                    session_.curl_for(operation, {operation.method, "/"}, test_case.credentials),
                    !test_case.is_sent_as_is && !accepted_.adjustments_of(operation).empty());
}

// Each request has a latency of its own, and a pending case has its own excuse.
void Twins::note(const Case& test_case, const Result& result) {
    const bool tells = is_success(result.response_status) && !test_case.operation->latency &&
                       result.pending.empty();
    if (const std::optional<Likeness> likeness = tells ? likeness_of(test_case) : std::nullopt) {
        results_.try_emplace(*likeness, result);
    }
}

const Result* Twins::find(const Case& test_case) const {
    const std::optional<Likeness> likeness = likeness_of(test_case);
    const auto twin = likeness ? results_.find(*likeness) : results_.end();
    return twin != results_.end() ? &twin->second : nullptr;
}

}  // namespace specgate::inline runner
