#include "gate/loosening/cover/cover.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gate/loosening/cover/operations.h"
#include "gate/loosening/judging/distortion.h"
#include "gate/loosening/judging/weakening.h"
#include "gate/loosening/model/accepted_numbers.h"
#include "gate/loosening/model/folding.h"
#include "gate/loosening/model/subjects.h"
#include "specs/api.h"

namespace specgate {
namespace {

bool shows_path(const Term& request) {
    return is_request(request) && path_in(request->operands[0]);
}

// The requests that tell which operations an assertion is about.
Terms requests_behind(const Assertion& assertion, const Test& test) {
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

Terms requests_behind(const Fate& fate) {
    Terms requests = requests_behind(*fate.before, *fate.test);
    if (requests.empty() && fate.after != nullptr) {
        return requests_behind(*fate.after, *fate.successor);
    }
    return requests;
}

// Whether the claim itself was edited, and still runs as it did.
bool is_edited_claim(const Fate& fate, Kind kind) {
    const bool is_edit = kind == Kind::threshold_widened || kind == Kind::constant_changed ||
                         kind == Kind::matcher_loosened || kind == Kind::status_changed;
    return is_edit && !fate.is_remnant && is_numeric(fate.after->claim) &&
           distortion_between(fate.before->claim.subject, fate.after->claim.subject) ==
               Distortion::none;
}

// A default response describes every status, so it documents none of them in particular.
const Response* find_documented(const Operation& operation, int status) {
    const Response* response = find_response(operation, status);
    return response != nullptr && response->status != "default" ? response : nullptr;
}

Cover cover_status(const Fate& fate, const Operation& base, const Operation& head) {
    const std::string name = name_of(head);
    const std::vector<int> statuses =
        newly_accepted_statuses(fate.before->claim, fate.after->claim);
    if (statuses.empty()) {
        return {};
    }
    for (const int status : statuses) {
        const Response* response = find_documented(head, status);
        if (response == nullptr) {
            return {false, fmt::format("{} does not document status {}", name, status),
                    head.position};
        }
        if (find_documented(base, status) != nullptr) {
            return {false, fmt::format("{} documented status {} before this change", name, status),
                    response->position};
        }
    }
    std::set<std::string> keys;
    for (const int status : statuses) {
        keys.insert(find_documented(head, status)->status);
    }
    return {true, fmt::format("{} now documents status {}", name, fmt::join(keys, ", ")),
            find_documented(head, statuses[0])->position};
}

// Where the test names no unit, it is the one that brings the old bound closer to the old budget.
double milliseconds_per_unit(const Assertion& assertion, double limit, double budget) {
    const double guess = limit * std::sqrt(1000.0) < budget ? 1000 : 1;
    return time_unit_of(assertion).value_or(guess);
}

// The new bound in milliseconds, if all that happened is that an upper bound rose.
std::optional<double> raised_limit(const Fate& fate, Kind kind, double old_budget) {
    if (!is_edited_claim(fate, kind)) {
        return std::nullopt;
    }
    const Claim& before = fate.before->claim;
    const Claim after = restated(*fate.after, *fate.before);
    const double old_limit = upper_limit_of(before).value_or(0);
    const Claim old_range =
        all_of({after, {Relation::below, after.subject, make_number(old_limit)}});
    const std::optional<double> limit = upper_limit_of(after);
    if (!limit || !accepts_no_more_than(old_range, before)) {
        return std::nullopt;
    }
    return rounded(*limit * milliseconds_per_unit(*fate.before, old_limit, old_budget));
}

Cover cover_latency(const Fate& fate, Kind kind, const Operation& base, const Operation& head) {
    const std::string name = name_of(head);
    if (!base.latency) {
        return {false, name + " had no x-max-latency-ms to relax", head.position};
    }
    const double old_budget = base.latency->milliseconds;
    const std::optional<double> limit = raised_limit(fate, kind, old_budget);
    if (!head.latency) {
        const bool is_dropped = fate.after == nullptr && kind != Kind::skip_added &&
                                kind != Kind::xfail_added && kind != Kind::table_row_removed;
        return {limit || is_dropped,
                fmt::format("{} no longer promises x-max-latency-ms: {}", name, old_budget),
                head.position};
    }
    const double budget = head.latency->milliseconds;
    if (budget > old_budget && limit && *limit <= budget) {
        return {true,
                fmt::format("{} raised x-max-latency-ms from {} to {}", name, old_budget, budget),
                head.latency->position};
    }
    const std::string_view verb = budget == old_budget ? "still promises" : "now promises";
    return {false, fmt::format("{} {} x-max-latency-ms: {}", name, verb, budget),
            head.latency->position};
}

bool is_latency_bound(const Assertion& assertion) {
    return is_numeric(assertion.claim) && upper_limit_of(assertion.claim) &&
           is_about_time(assertion);
}

Cover cover_by_surviving(const Fate& fate, Kind kind, const OperationChange& operation) {
    const Operation& head = *operation.head;
    if (operation.base == nullptr) {
        return {};
    }
    if (is_latency_bound(*fate.before)) {
        return cover_latency(fate, kind, *operation.base, head);
    }
    if (is_about_status(*fate.before) && is_edited_claim(fate, kind)) {
        return cover_status(fate, *operation.base, head);
    }
    return {false, name_of(head) + " is still in the spec", head.position};
}

Cover cover_by(const Fate& fate, Kind kind, const OperationChange& operation) {
    if (operation.head == nullptr) {
        return {true, name_of(*operation.base) + " was removed from the spec",
                operation.base->position};
    }
    return cover_by_surviving(fate, kind, operation);
}

// A removed operation covers only its own tests, so it is of no use to a test that names none.
Cover cover_by_any(const Fate& fate, Kind kind, const std::vector<ApiChange>& apis) {
    std::vector<Cover> promises;
    for (const OperationChange& operation : all_operations(apis)) {
        if (operation.head == nullptr) {
            continue;
        }
        Cover cover = cover_by_surviving(fate, kind, operation);
        if (cover.covered) {
            return cover;
        }
        if (operation.head->latency && is_latency_bound(*fate.before)) {
            promises.push_back(cover);
        }
    }
    return promises.size() == 1 ? promises[0] : Cover{};
}

// A wrapper such as measure("/orders") names a path but no method, so an edit to any operation on
// that path will do. Otherwise every operation that the request may call must agree.
Cover cover_by_request(const Fate& fate, Kind kind, const Term& request,
                       const std::vector<ApiChange>& apis) {
    std::vector<Cover> covers;
    for (const OperationChange& operation : operations_called_by(request, apis)) {
        covers.push_back(cover_by(fate, kind, operation));
        if (request->text.empty() && operation.head != nullptr && covers.back().covered) {
            return covers.back();
        }
    }
    const auto refusal = std::ranges::find(covers, false, &Cover::covered);
    return covers.empty() ? Cover{} : (refusal != covers.end() ? *refusal : covers.back());
}

}  // namespace

Cover find_cover(const Fate& fate, Kind kind, const std::vector<ApiChange>& apis) {
    const std::vector<ApiChange> own_apis = apis_for(fate.test->file, apis);
    const Terms requests = requests_behind(fate);
    if (requests.empty()) {
        return cover_by_any(fate, kind, own_apis);
    }
    Cover cover;
    for (const Term& request : requests) {
        cover = cover_by_request(fate, kind, request, own_apis);
        if (!cover.covered) {
            break;
        }
    }
    return cover;
}

}  // namespace specgate
