// Whether a call is let in, and with which status it is turned away.
#include <algorithm>

#include <fmt/format.h>

#include "contracts/http/credentials.h"
#include "mocks/requests/call.h"
#include "mocks/requests/refusal.h"
#include "mocks/requests/statuses.h"
#include "specs/schemas/formats.h"
#include "support/text.h"

namespace specgate::mocks {
namespace {

std::string place_of(const SecurityScheme& scheme) {
    return fmt::format("{} {}", name_of(scheme.location), scheme.key);
}

// Mutual TLS and undefined schemes cannot be checked.
bool is_met(const SecurityScheme& scheme, const HttpRequest& request) {
    const std::optional<std::string> secret = find_credential(request, scheme);
    return scheme.key.empty() ||
           (secret && (scheme.prefix != "Basic" || text_has_format("byte", *secret)));
}

std::vector<Flaw> find_missing(const SecurityRequirement& requirement, const HttpRequest& request) {
    std::vector<Flaw> flaws;
    for (const SecurityScheme& scheme : requirement) {
        if (!is_met(scheme, request)) {
            const std::string kind = scheme.prefix.empty() ? "key" : scheme.prefix + " credential";
            flaws.push_back(
                {"security", place_of(scheme),
                 fmt::format("{} has no {} for {}", place_of(scheme), kind, scheme.name),
                 scheme.position});
        }
    }
    return flaws;
}

// Of the requirement that is nearest to being met.
std::vector<Flaw> find_credential_flaws(const Operation& operation, const HttpRequest& request) {
    std::optional<std::vector<Flaw>> fewest;
    for (const SecurityRequirement& requirement : operation.security) {
        for (const SecurityScheme& scheme : requirement) {
            if (has_wrong_credential(request, scheme)) {
                return {{"security", place_of(scheme),
                         place_of(scheme) + " has the credential that is always wrong",
                         scheme.position}};
            }
        }
        std::vector<Flaw> missing = find_missing(requirement, request);
        if (!fewest || missing.size() < fewest->size()) {
            fewest = std::move(missing);
        }
    }
    return fewest.value_or(std::vector<Flaw>());
}

std::vector<Header> challenges_of(const Operation& operation) {
    std::vector<Header> headers;
    for (const SecurityRequirement& requirement : operation.security) {
        for (const SecurityScheme& scheme : requirement) {
            const Header challenge{"WWW-Authenticate", scheme.prefix + " realm=\"mock\""};
            if (!scheme.prefix.empty() && std::ranges::count(headers, challenge) == 0) {
                headers.push_back(challenge);
            }
        }
    }
    return headers;
}

// Where both are documented, 422 is for a well-formed body that breaks its schema.
int status_for(const std::vector<Flaw>& flaws, const Operation& operation) {
    if (std::ranges::count(flaws, "media-type", &Flaw::keyword) > 0) {
        return 415;
    }
    const bool is_unprocessable = std::ranges::all_of(flaws, [](const Flaw& flaw) {
        return flaw.place.starts_with("body") && flaw.keyword != "syntax";
    });
    return documents(operation, 422) && (is_unprocessable || !documents(operation, 400)) ? 422
                                                                                         : 400;
}

}  // namespace

void require_credentials(const RoutedRequest& call) {
    std::vector<Flaw> flaws = find_credential_flaws(*call.operation, call.request);
    if (!flaws.empty()) {
        const Operation& operation = *call.operation;
        const bool has_only_403 =
            find_response(operation, 401) == nullptr && documents(operation, 403);
        throw Refusal{has_only_403 ? 403 : 401, std::move(flaws), challenges_of(operation),
                      &operation};
    }
}

// Clients send back what they have read, and a service may ignore the readOnly parts of that.
void require_valid_inputs(const RoutedRequest& call) {
    const std::vector<Flaw>& flaws = call.check.flaws;
    if (std::ranges::count(flaws, "readOnly", &Flaw::keyword) < std::ssize(flaws)) {
        throw Refusal{status_for(flaws, *call.operation), flaws, {}, call.operation};
    }
}

}  // namespace specgate::mocks
