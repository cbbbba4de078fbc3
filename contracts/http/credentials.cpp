#include "contracts/http/credentials.h"

#include <algorithm>

#include "contracts/http/read_parameters.h"
#include "contracts/http/target.h"
#include "specs/documents/uri.h"
#include "specs/schemas/pattern.h"
#include "support/base64.h"
#include "support/text.h"

namespace specgate::inline contracts {
namespace {

constexpr std::string_view made_up_secret = "specgate-sample-credential";

bool has_prefix(std::string_view spelt, const SecurityScheme& scheme) {
    return !scheme.prefix.empty() && lowercase(spelt).starts_with(lowercase(scheme.prefix) + " ");
}

// A credential as it travels: "Bearer abc". The user may have written the prefix already.
std::string spell(const SecurityScheme& scheme, std::string_view secret) {
    if (scheme.prefix.empty() || has_prefix(secret, scheme)) {
        return std::string(secret);
    }
    const bool is_pair = scheme.prefix == "Basic" && contains(secret, ":");
    return scheme.prefix + " " + (is_pair ? base64(secret) : std::string(secret));
}

std::string spell_own(const SecurityScheme& scheme, std::string_view secret) {
    return spell(scheme, std::string(secret) + (scheme.prefix == "Basic" ? ":password" : ""));
}

// The credential as it travels, with whatever prefix.
std::optional<std::string> find_spelt(const HttpRequest& request, const SecurityScheme& scheme) {
    if (scheme.location == Location::header) {
        return find_header(request.headers, scheme.key);
    }
    const bool is_query = scheme.location == Location::query;
    const std::string text =
        is_query ? query_of(request.target) : find_header(request.headers, "Cookie").value_or("");
    for (const Pair& pair : split_pairs(text, is_query ? '&' : ';')) {
        if (pair.name == scheme.key) {
            return is_query ? percent_decode(pair.value) : pair.value;
        }
    }
    return std::nullopt;
}

void set_header(HttpRequest& request, const std::string& name, const std::string& value) {
    std::erase_if(request.headers,
                  [&](const Header& header) { return lowercase(header.name) == lowercase(name); });
    if (!value.empty()) {
        request.headers.insert(request.headers.begin(), {name, value});
    }
}

// The pairs of a query or a Cookie header, with `value` for `key`, or without it if that is empty.
std::vector<std::string> with_pair(const std::string& text, char separator, const std::string& key,
                                   const std::string& value) {
    std::vector<std::string> pairs;
    for (const std::string& piece : split(text, separator)) {
        const std::vector<Pair> read = split_pairs(piece, separator);
        if (!read.empty() && read[0].name != key) {
            pairs.emplace_back(trim(piece));
        }
    }
    if (!value.empty()) {
        pairs.push_back(percent_encode(key) + "=" + value);
    }
    return pairs;
}

// An empty `spelt` takes the credential out.
void put(HttpRequest& request, const SecurityScheme& scheme, const std::string& spelt) {
    if (scheme.key.empty() || (spelt.empty() && !find_spelt(request, scheme))) {
        return;
    }
    if (scheme.location == Location::header) {
        set_header(request, scheme.key, spelt);
    } else if (scheme.location == Location::cookie) {
        const std::string cookies = find_header(request.headers, "Cookie").value_or("");
        set_header(request, "Cookie", join(with_pair(cookies, ';', scheme.key, spelt), "; "));
    } else {
        const std::string query =
            join(with_pair(query_of(request.target), '&', scheme.key, percent_encode(spelt)), "&");
        request.target = path_of(request.target);
        request.target += query.empty() ? "" : "?" + query;
    }
}

// The body's own type stays, and a case's own cookies follow the given ones.
void add_headers(HttpRequest& request, std::vector<Header> given) {
    std::erase_if(given,
                  [](const Header& header) { return lowercase(header.name) == "content-type"; });
    const std::optional<std::string> cookies = find_header(request.headers, "Cookie");
    for (Header& header : given) {
        header.value += cookies && lowercase(header.name) == "cookie" ? "; " + *cookies : "";
    }
    std::erase_if(request.headers, [&](const Header& header) {
        return find_header(given, header.name).has_value();
    });
    request.headers.insert(request.headers.begin(), given.begin(), given.end());
}

SecurityScheme carrier_of(const Parameter& parameter) {
    const bool is_cookie = parameter.location == Location::cookie;
    const bool can_be_given = is_cookie || parameter.location == Location::header;
    return {.location = is_cookie ? Location::cookie : Location::header,
            .key = can_be_given ? parameter.name : ""};
}

}  // namespace

std::optional<std::string> find_credential(const HttpRequest& request,
                                           const SecurityScheme& scheme) {
    const std::string spelt = find_spelt(request, scheme).value_or("");
    if (!scheme.prefix.empty() && !has_prefix(spelt, scheme)) {
        return std::nullopt;
    }
    const std::string_view secret = trim(std::string_view(spelt).substr(scheme.prefix.size()));
    return secret.empty() ? std::nullopt : std::optional(std::string(secret));
}

bool has_wrong_credential(const HttpRequest& request, const SecurityScheme& scheme) {
    return find_spelt(request, scheme) == spell_own(scheme, wrong_secret);
}

bool is_confidential(const Header& header) {
    static const Pattern harmless(
        "^(accept.*|content-.*|host|origin|prefer|user-agent|.*-version)$");
    return !harmless.matches(lowercase(header.name));
}

Keyring::Keyring(const Api& api, Credentials given)
    : given_(std::move(given)),
      schemes_(security_schemes_of(api)),
      is_empty_(given_.by_scheme.empty() && std::ranges::none_of(given_.headers, is_confidential)) {
}

// A header is this scheme's unless its prefix says that it is another's.
std::optional<std::string> Keyring::find_given(const SecurityScheme& scheme) const {
    if (const auto named = given_.by_scheme.find(scheme.name); named != given_.by_scheme.end()) {
        return spell(scheme, named->second);
    }
    std::optional<std::string> spelt = find_spelt({.headers = given_.headers}, scheme);
    const auto claims_it = [&](const auto& other) { return has_prefix(*spelt, other.second); };
    const bool is_anothers = spelt && !scheme.prefix.empty() && !has_prefix(*spelt, scheme) &&
                             std::ranges::any_of(schemes_, claims_it);
    return is_anothers ? std::nullopt : spelt;
}

std::vector<std::string> Keyring::lacking(const SecurityRequirement& requirement) const {
    std::vector<std::string> names;
    for (const SecurityScheme& scheme : requirement) {
        if (!scheme.key.empty() && !find_given(scheme)) {
            names.push_back(scheme.name);
        }
    }
    return names;
}

bool Keyring::opens(const Operation& operation) const {
    return lacking(usual_requirement(operation)).empty();
}

bool Keyring::recognise_mock(const HttpResponse& refusal) {
    const bool is_mock = is_empty_ && (refusal.status == 401 || refusal.status == 403) &&
                         find_header(refusal.headers, mock_violations_header);
    if (is_mock) {
        is_for_mock_ = true;
    }
    return is_mock;
}

// The first that asks for something and lacks nothing; else the one that lacks least.
SecurityRequirement Keyring::usual_requirement(const Operation& operation) const {
    const auto best = std::ranges::min_element(
        operation.security, {}, [&](const SecurityRequirement& requirement) {
            return std::pair(lacking(requirement).size(), requirement.empty());
        });
    return best == operation.security.end() ? SecurityRequirement() : *best;
}

HttpRequest Keyring::sign(HttpRequest request, const Operation& operation,
                          const CredentialUse& use) const {
    HttpRequest given{.headers = given_.headers};
    if (use.tested != nullptr) {
        put(given, carrier_of(*use.tested), "");
    }
    add_headers(request, given.headers);
    if (use.only) {
        set_header(request, "Authorization", "");
        for (const auto& named : schemes_) {
            put(request, named.second, "");
        }
    }
    for (const SecurityScheme& scheme : use.only ? *use.only : usual_requirement(operation)) {
        const std::optional<std::string> spelt = find_given(scheme);
        const std::optional<std::string> present = find_spelt(request, scheme);
        if (spelt ? spelt != present : is_for_mock_ && !present) {
            put(request, scheme, spelt.value_or(spell_own(scheme, made_up_secret)));
        }
    }
    if (use.wrong) {
        put(request, *use.wrong, spell_own(*use.wrong, wrong_secret));
    }
    return request;
}

bool Keyring::gives(const Parameter& parameter) const {
    return find_spelt({.headers = given_.headers}, carrier_of(parameter)).has_value();
}

HttpRequest Keyring::masked(HttpRequest request) const {
    for (Header& header : request.headers) {
        const std::string secret = find_header(given_.headers, header.name).value_or("");
        // A case's own cookies follow the given ones.
        if (!secret.empty() && is_confidential(header) &&
            (header.value == secret || header.value.starts_with(secret + "; "))) {
            header.value.replace(0, secret.size(), placeholder_for(header.name));
        }
    }
    for (const auto& [name, scheme] : schemes_) {
        if (const auto spelt = find_spelt(request, scheme); spelt && spelt == find_given(scheme)) {
            const std::string prefix = has_prefix(*spelt, scheme) ? scheme.prefix + " " : "";
            put(request, scheme, prefix + placeholder_for(name));
        }
    }
    return request;
}

}  // namespace specgate::inline contracts
