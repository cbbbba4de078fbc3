#include "runner/records/evidence.h"

#include <algorithm>
#include <set>

#include "support/text.h"

namespace specgate::inline runner {
namespace {

std::set<std::string> secured_operations(const Api& api) {
    std::set<std::string> secured;
    for (const Operation& operation : api.operations) {
        if (needs_credentials(operation)) {
            secured.insert(name_of(operation));
        }
    }
    return secured;
}

// As to a page for signing in.
bool was_redirected(const Result& result) {
    return result.response_status / 100 == 3 && result.status != Status::passed;
}

// An operation that only ever redirects does so with bad credentials too.
bool was_let_in(const Result& result) {
    return was_accepted(result) && result.response_status / 100 != 3;
}

// An expired token fails every check alike on both sides, which would read as "pre-existing".
bool refused_credentials(const Api& api, const std::vector<Result>& results) {
    const std::set<std::string> secured = secured_operations(api);
    std::set<std::string> answered;
    std::set<std::string> denied;
    for (const Result& result : results) {
        if (result.response_status == 0 || result.expects_refusal ||
            (!secured.empty() && !secured.contains(result.operation))) {
            continue;
        }
        if (!secured.empty() && was_let_in(result)) {
            return false;
        }
        answered.insert(result.operation);
        if (result.response_status == 401 || result.response_status == 403 ||
            was_redirected(result)) {
            denied.insert(result.operation);
        }
    }
    // Where the spec is silent on security, most operations saying so must do.
    return secured.empty() ? denied.size() > 1 && denied.size() * 2 > answered.size()
                           : !denied.empty();
}

// An outage fails every operation alike on both sides, which would read as "pre-existing" too.
std::string find_lack_of_success(const std::vector<Result>& results, const std::string& source) {
    std::set<std::string> tried;
    bool is_redirected = false;
    for (const Result& result : results) {
        if (result.source == source && proves_operation(result)) {
            return "";
        }
        if (result.source == source && result.response_status != 0 && !result.expects_refusal &&
            result.pending.empty()) {
            tried.insert(result.operation);
            is_redirected = is_redirected || was_redirected(result);
        }
    }
    if (is_redirected) {
        return "no valid request succeeded, and some were redirected; check the credentials and "
               "the URL";
    }
    return tried.size() > 1 ? "no operation accepted a valid request, so nothing is proven; check "
                              "that what the service depends on is up"
                            : "";
}

}  // namespace

std::string find_lack_of_evidence(const Api& api, const std::vector<Result>& results,
                                  const Shard& shard) {
    if (results.empty() && (shard.count == 0 || api.operations.empty())) {
        return "the spec has no operations to test";
    }
    if (shard.count == 0 && std::ranges::all_of(results, &std::string::empty, &Result::curl)) {
        return "no request could be sent: " + results.front().note;
    }
    return refused_credentials(api, results) ? std::string(credentials_refused) : "";
}

bool was_admitted(const Api& api, const std::vector<Result>& results) {
    const std::set<std::string> secured = secured_operations(api);
    const auto is_proof = [&](const Result& result) {
        return was_let_in(result) && secured.contains(result.operation);
    };
    return std::ranges::any_of(results, is_proof);
}

std::string find_lack_of_proof(const std::vector<Result>& results, const std::string& source) {
    const auto is_throttled = [&](const Result& result) {
        return result.source == source && was_throttled(result);
    };
    if (const auto count = std::ranges::count_if(results, is_throttled); count > 0) {
        return count_of(count, "check") +
               " could not be made, since the service kept answering 429; raise its rate limit for "
               "the tests";
    }
    const bool has_valid_cases = std::ranges::any_of(results, [&](const Result& result) {
        return result.source == source && !result.expects_refusal;
    });
    size_t not_found = 0;
    for (const Result& result : results) {
        // A service that refuses everything passes every check that expects a refusal.
        if (result.source != source ||
            (result.expects_refusal && result.status == Status::passed && has_valid_cases)) {
            continue;
        }
        if (result.response_status == 404) {
            ++not_found;
        } else if (result.status != Status::skipped) {
            return find_lack_of_success(results, source);
        }
    }
    return not_found > 0 ? "no check succeeded, and " + count_of(not_found, "request") +
                               " got 404; check the base path, and that the examples' ids exist"
                         : "every check that could pass was skipped, so nothing is proven";
}

}  // namespace specgate::inline runner
