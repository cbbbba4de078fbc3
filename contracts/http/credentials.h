// Puts credentials into a request, takes them out, and finds them there.
#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "contracts/http/http.h"
#include "specs/model/api.h"

namespace specgate::inline contracts {

// What the user has given for getting in.
struct Credentials {
    std::vector<Header> headers;                   // Sent with every request.
    std::map<std::string, std::string> by_scheme;  // A key, a token or "user:password".
};

// Which credentials one request carries.
struct CredentialUse {
    // If unset, all that were given. Otherwise these alone, and the wrong one.
    std::optional<SecurityRequirement> only;
    std::optional<SecurityScheme> wrong;
    const Parameter* tested = nullptr;  // A header or cookie that the case itself decides about.
};

// No service should accept this key, token or user name.
constexpr std::string_view wrong_secret = "specgate-wrong-credential";

// The scheme's credential in the request, without its prefix: the key, the token, or the base64
// of "user:password". Nothing if it is absent or empty, or has another prefix.
std::optional<std::string> find_credential(const HttpRequest& request,
                                           const SecurityScheme& scheme);

// Whether that credential is the one that stands for a wrong one.
bool has_wrong_credential(const HttpRequest& request, const SecurityScheme& scheme);

// Whether the value of this header is kept out of reports. Only well-known harmless ones are not.
bool is_confidential(const Header& header);

class Keyring {
public:
    Keyring(const Api& api, Credentials given);

    // The names of the requirement's schemes for which nothing was given.
    std::vector<std::string> lacking(const SecurityRequirement& requirement) const;

    // Whether some requirement of the operation lacks nothing.
    bool opens(const Operation& operation) const;

    // Where nothing at all was given, requests carry no credentials, since a service whose login is
    // switched off may still refuse an unknown token. Only specgate's own mock, which takes any,
    // gets made-up ones. Returns whether this is its refusal. Later requests then carry them.
    bool recognise_mock(const HttpResponse& refusal);

    HttpRequest sign(HttpRequest request, const Operation& operation,
                     const CredentialUse& use) const;

    // Whether a value for this header or cookie was given.
    bool gives(const Parameter& parameter) const;

    // The signed request with a placeholder for each secret, named after its header or its scheme.
    HttpRequest masked(HttpRequest request) const;

private:
    std::optional<std::string> find_given(const SecurityScheme& scheme) const;
    SecurityRequirement usual_requirement(const Operation& operation) const;

    Credentials given_;
    std::map<std::string, SecurityScheme> schemes_;
    bool is_empty_ = false;
    std::atomic<bool> is_for_mock_ = false;
};

}  // namespace specgate::inline contracts
