#include "runner/secrets.h"

#include <nlohmann/json.hpp>
#include <unistd.h>

#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/schemas/pattern.h"
#include "support/text.h"

namespace specgate {
namespace {

// Hiding every "1" or "en" would garble reports and protect nothing.
constexpr size_t min_secret_length = 4;

// A shorter value is a setting, such as TOKEN_CACHE=false.
constexpr size_t min_inherited_secret = 8;

constexpr std::string_view mask = "[redacted]";

// A shortened message may end in the middle of a secret.
std::string redact_cut_off(std::string text, const std::string& secret) {
    for (size_t length = secret.size() - 1; length >= min_secret_length; --length) {
        text = replace_all(std::move(text), secret.substr(0, length) + "…", mask);
    }
    return text;
}

}  // namespace

void Secrets::add(const std::string& secret) {
    if (secret.size() >= min_secret_length) {
        const std::string quoted = compact_json(secret);
        secrets_.insert({secret, percent_encode(secret), quoted.substr(1, quoted.size() - 2)});
    }
}

void Secrets::add_header(const Header& header) {
    if (!is_confidential(header)) {
        return;
    }
    if (lowercase(header.name) == "cookie") {
        for (const std::string& cookie : split(header.value, ';')) {
            add(cookie.substr(cookie.find('=') + 1));
        }
    }
    // Of "Bearer abc", the scheme is no secret.
    const bool has_scheme = lowercase(header.name).ends_with("authorization");
    add(has_scheme ? std::string(trim(header.value.substr(header.value.find(' ') + 1)))
                   : header.value);
}

void Secrets::add_credential(const std::string& secret) {
    add(secret);
    if (const size_t colon = secret.find(':'); colon != std::string::npos) {
        add(secret.substr(colon + 1));
        add(base64(secret));
    }
}

void Secrets::add_variable(const std::string& name, const std::string& value) {
    static const Pattern secret_name("TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIAL|(^|_)(API)?KEY$");
    if (secret_name.matches(uppercase(name))) {
        add(value);
    }
    const size_t slashes = value.find("://");
    const size_t colon = slashes == std::string::npos ? slashes : value.find(':', slashes + 3);
    if (const size_t at = value.rfind('@'); at != std::string::npos && colon < at) {
        add(value.substr(colon + 1, at - colon - 1));
    }
}

void Secrets::add_environment(const Variables& own) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        const std::string value = text.substr(text.find('=') + 1);
        if (value.size() >= min_inherited_secret) {
            add_variable(text.substr(0, text.find('=')), value);
        }
    }
    for (const auto& [name, value] : own) {
        add_variable(name, value);
    }
}

std::string Secrets::redact(std::string text, size_t min_length) const {
    for (const std::string& secret : secrets_) {
        if (secret.size() < min_length) {
            break;
        }
        text = replace_all(std::move(text), secret, mask);
        if (contains(text, "…")) {
            text = redact_cut_off(std::move(text), secret);
        }
    }
    return text;
}

}  // namespace specgate
