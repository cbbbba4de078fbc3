#include "runner/targets/token.h"

#include <algorithm>

#include <fmt/format.h>

#include "support/text.h"
#include "support/unicode.h"

namespace specgate::inline runner {
namespace {

constexpr const char* token_variable = "SPECGATE_TOKEN";
constexpr Seconds token_timeout(60);

bool mentions_token(const Target& target) {
    const auto in_header = [](const Header& header) {
        return contains(header.value, token_variable);
    };
    const auto in_credential = [](const auto& entry) {
        return contains(entry.second, token_variable);
    };
    return std::ranges::any_of(target.headers, in_header) ||
           std::ranges::any_of(target.credentials, in_credential);
}

void add_token(const Api& api, const std::string& token, Credentials& credentials) {
    const std::map<std::string, SecurityScheme> schemes = security_schemes_of(api);
    const Keyring keyring(api, credentials);
    bool has_a_scheme = false;
    for (const auto& [name, scheme] : schemes) {
        const bool takes_it =
            scheme.prefix == "Bearer" || (schemes.size() == 1 && !scheme.key.empty());
        has_a_scheme = has_a_scheme || takes_it;
        if (takes_it && !keyring.lacking({scheme}).empty()) {
            credentials.by_scheme[name] = token;
        }
    }
    if (!has_a_scheme && !find_header(credentials.headers, "Authorization")) {
        credentials.headers.push_back({"Authorization", "Bearer " + token});
    }
}

}  // namespace

std::string fetch_token(const Target& target, const std::string& url) {
    Command command{
        {"sh", "-c", target.token_command}, target.service.folder, target.service.environment};
    command.environment["URL"] = url;
    const Process process(command);
    const std::optional<int> code = process.wait_for(token_timeout);
    if (!code) {
        throw Error(fmt::format("`token_command` did not end within {} s", token_timeout.count()));
    }
    // Its output stays out of the message, since that may be a token after all.
    std::string token(trim(process.output()));
    if (*code != 0) {
        throw Error(fmt::format("`token_command` exited with {}: {}", *code,
                                abbreviate(repair_utf8(trim(process.errors())), 400)));
    }
    if (token.empty() || !is_sendable({"Token", token})) {
        throw Error("`token_command` must print the token, as one line and nothing else");
    }
    return token;
}

Credentials credentials_for(const Api& api, const Target& target, const std::string& token) {
    Variables variables = target.variables;
    if (!token.empty()) {
        variables[token_variable] = token;
    }
    const auto expand = [&](const std::string& name, const std::string& text) {
        std::string value(trim(expand_variables(text, variables)));
        if (!is_sendable({name, value})) {
            throw Error("the header \"" + name + "\" is not one line of the form Name: value");
        }
        return value;
    };
    Credentials credentials;
    for (const Header& header : target.headers) {
        credentials.headers.push_back({header.name, expand(header.name, header.value)});
    }
    for (const auto& [scheme, secret] : target.credentials) {
        credentials.by_scheme[scheme] = expand(variable_name(scheme), secret);
    }
    if (!token.empty() && !mentions_token(target)) {
        add_token(api, token, credentials);
    }
    return credentials;
}

}  // namespace specgate::inline runner
