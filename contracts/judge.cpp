#include "contracts/judge.h"

#include <algorithm>

#include <fmt/core.h>

#include "support/text.h"
#include "support/unicode.h"

namespace specgate {
namespace {

// Why a documented status may be a fair answer to a valid request; empty if it cannot be.
std::string_view fair_cause(int status, const Response& documented, Origin origin) {
    const bool is_named = documented.status == std::to_string(status);
    switch (status) {
        case 400:
        case 422:
            return origin == Origin::invented ? "a business rule may refuse the invented values"
                                              : "";
        case 404:
        case 410:
            return is_named || origin != Origin::no_inputs ? "what the request names may not exist"
                                                           : "";
        case 401:
        case 405:
        case 406:
        case 415: return "";
        case 403: return "these credentials may lack the right";
        case 429: return "the service limits the rate of requests";
        default: return "the service's state may explain it";
    }
}

std::string excerpt(const HttpResponse& response) {
    const std::string body = replace_all(repair_utf8(trim(response.body)), "\n", " ");
    return body.empty() ? "" : ": " + abbreviate(body, 120);
}

}  // namespace

Judgement judge(const Operation& operation, Origin origin, const HttpResponse& response) {
    Judgement judgement{check_response(operation, response)};
    const int status = response.status;
    const Response* documented = find_response(operation, status);
    const auto reject = [&](std::string_view rule, std::string_view what) {
        std::erase_if(judgement.violations, [&](const Violation& violation) {
            return violation.id == violation_id("undocumented-status", status);
        });
        judgement.violations.insert(
            judgement.violations.begin(),
            {violation_id(rule, status), fmt::format("{} {}{}", status, what, excerpt(response)),
             documented != nullptr ? documented->position : operation.position});
    };

    // A redirect that only `default` describes is more likely a login page than a success.
    const bool is_declined = status >= 400 || (status >= 300 && documented != nullptr &&
                                               documented->status == "default");
    if (status >= 500) {
        reject("server-error", "is a server error, for a valid request");
    } else if (is_declined && (documented != nullptr || operation.responses.empty())) {
        const auto cause = documented != nullptr ? fair_cause(status, *documented, origin) : "";
        if (cause.empty()) {
            reject("refused", "refuses a valid request");
        } else {
            judgement.refusal = fmt::format("answered {}, as documented: {}", status, cause);
        }
    }
    return judgement;
}

}  // namespace specgate
