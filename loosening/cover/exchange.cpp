#include "loosening/cover/exchange.h"

#include <algorithm>

#include "assertions/model/accepted_numbers.h"
#include "assertions/model/folding.h"
#include "assertions/model/subjects.h"
#include "loosening/finding/operations.h"
#include "loosening/tests/weakening.h"

namespace specgate::inline loosening {
namespace {

bool shows_path(const Term& request) {
    return is_request(request) && path_in(request->operands[0]);
}

// The requests that tell which operations an assertion is about.
Terms requests_telling_of(const Assertion& assertion, const Test& test) {
    const bool is_from_request = is_request(source_of(assertion.claim.subject));
    const Terms own = is_from_request ? assertion.requests : Terms{};
    for (const Terms& candidates : {own, test.named_requests, assertion.requests, test.requests}) {
        Terms requests;
        std::ranges::copy_if(candidates, std::back_inserter(requests), shows_path);
        if (!requests.empty()) {
            return requests;
        }
    }
    return {};
}

std::optional<int> status_demanded_by(const Assertion& assertion) {
    const Claim& claim = assertion.claim;
    if (claim.relation != Relation::equal || claim.negated || !is_about_status(assertion)) {
        return std::nullopt;
    }
    constexpr double highest_status = 999;
    const double status = number_of(claim.expected).value_or(0);
    return status >= 0 && status <= highest_status ? static_cast<int>(status) : 0;
}

}  // namespace

Terms requests_behind(const AssertionMatch& match) {
    Terms requests = requests_telling_of(*match.before, *match.test);
    if (requests.empty() && match.after != nullptr) {
        return requests_telling_of(*match.after, *match.successor);
    }
    return requests;
}

std::optional<int> expected_status_of(const AssertionMatch& match) {
    if (is_about_status(*match.before)) {
        return status_demanded_by(*match.before);
    }
    for (const Assertion& other : match.test->assertions) {
        const std::optional<int> status = status_demanded_by(other);
        if (status && std::ranges::equal(other.requests, match.before->requests, same)) {
            return status;
        }
    }
    return std::nullopt;
}

bool is_dropped(const AssertionMatch& match) {
    return match.after == nullptr &&
           (match.successor == nullptr ||
            find_new_bypass(match.test->skips, match.successor->skips) == nullptr);
}

}  // namespace specgate::inline loosening
