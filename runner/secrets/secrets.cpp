#include "runner/secrets/secrets.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "runner/secrets/embedded.h"
#include "runner/secrets/env_files.h"
#include "runner/secrets/whole.h"
#include "specs/documents/json_text.h"
#include "specs/documents/uri.h"
#include "specs/schemas/pattern.h"
#include "support/base64.h"
#include "support/secret_names.h"
#include "support/system.h"
#include "support/text.h"
#include "support/text_file.h"

namespace specgate::inline runner {
namespace {

// Hiding every "1" or "en" would garble reports and protect nothing.
constexpr size_t min_secret_length = 4;

// A shorter word or number is a setting, such as TOKEN_CACHE=false or MAX_TOKENS=4096.
constexpr size_t min_inherited_secret = 8;

constexpr std::string_view mask = "[redacted]";

// Base64 spells a text in one of three ways, by its offset in what is encoded.
std::vector<std::string> encodings_of(const std::string& secret) {
    std::vector<std::string> encodings{base64(secret), percent_encode(secret)};
    const std::string quoted = compact_json(secret);
    encodings.push_back(quoted.substr(1, quoted.size() - 2));
    if (secret.size() >= min_inherited_secret) {
        encodings.push_back(base64("." + secret).substr(2));
        encodings.push_back(base64(".." + secret).substr(3));
        const std::vector<unsigned char> bytes(secret.begin(), secret.end());
        encodings.push_back(fmt::format("{:02x}", fmt::join(bytes, "")));
    }
    return encodings;
}

// TOKEN_URL and KEY_FILE say where a secret is, and share pieces with many harmless places.
bool is_location(const std::string& value) {
    std::error_code unreadable;
    return (contains(value, "://") && !value.starts_with('{')) ||
           (value.starts_with('/') && std::filesystem::exists(value, unreadable));
}

std::string masked(const std::string& text, std::vector<TextSpan> spans) {
    std::erase_if(spans, [](const TextSpan& span) { return span.start == span.end; });
    std::ranges::sort(spans, {}, &TextSpan::start);
    std::string result;
    size_t done = 0;
    for (const TextSpan& span : spans) {
        if (span.start > done || result.empty()) {
            result.append(text, done, span.start - done).append(mask);
        }
        done = std::max(done, span.end);
    }
    return result.append(text, done);
}

}  // namespace

void Secrets::add(std::string_view value) {
    const std::string secret(trim(value));
    if (secret.size() < min_secret_length || !whole_.insert(secret).second) {
        return;
    }
    std::vector<std::string> spellings = encodings_of(secret);
    spellings.push_back(secret);
    for (const std::string_view line : lines_in(secret)) {
        if (trim(line).size() >= min_inherited_secret) {
            spellings.emplace_back(trim(line));
        }
    }
    whole_.insert(spellings.begin(), spellings.end());
    if (!is_location(secret)) {
        std::ranges::for_each(spellings, [&](const std::string& text) { fragments_.add(text); });
    }
}

void Secrets::add_embedded(std::string_view text) {
    for (const auto& spans : {find_url_credentials(text), find_named_credentials(text)}) {
        for (const auto& [start, end] : spans) {
            add(text.substr(start, end - start));
            add(percent_decode(text.substr(start, end - start)));
        }
    }
}

void Secrets::add_header(const Header& header) {
    if (!is_confidential(header)) {
        return;
    }
    add_embedded(header.value);
    const std::string name = lowercase(header.name);
    if (name == "cookie") {
        for (const std::string& cookie : split(header.value, ';')) {
            add(cookie.substr(cookie.find('=') + 1));
        }
    }
    // Of "Bearer abc", the scheme is no secret.
    const bool has_scheme = name.ends_with("authorization") || header.value.starts_with("Bearer ");
    const std::string value(trim(header.value.substr(has_scheme ? header.value.find(' ') + 1 : 0)));
    add(value);
    if (lowercase(header.value).starts_with("basic ")) {
        add_credential(from_base64(value).value_or(""));
    }
}

void Secrets::add_credential(const std::string& secret) {
    add(secret);
    if (const size_t colon = secret.find(':'); colon != std::string::npos) {
        add(secret.substr(colon + 1));
    }
}

void Secrets::add_variable(const std::string& name, const std::string& value) {
    if (is_secret_name(name)) {
        add(value);
    }
    add_embedded(value);
}

// For a variable that was not meant for specgate.
void Secrets::add_setting(const std::string& name, const std::string& value) {
    static const Pattern word_or_number(R"(^([A-Za-z]*|[\d.]*)$)");
    if (trim(value).size() >= min_inherited_secret || !word_or_number.matches(trim(value))) {
        add_variable(name, value);
    }
}

void Secrets::add_environment(const Variables& own) {
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        add_setting(text.substr(0, text.find('=')), text.substr(text.find('=') + 1));
    }
    for (const auto& [name, value] : own) {
        add_variable(name, value);
    }
}

void Secrets::add_env_files(const std::filesystem::path& folder) {
    for (const auto& [name, value] : read_env_files(folder)) {
        add_setting(name, value);
    }
}

std::string Secrets::redact(const std::string& text, size_t min_length) const {
    std::vector<TextSpan> spans = fragments_.find_in(text);
    std::ranges::copy(find_url_credentials(text), std::back_inserter(spans));
    std::ranges::copy(find_connection_passwords(text), std::back_inserter(spans));
    for (const std::string& secret : whole_) {
        if (secret.size() >= min_length) {
            std::ranges::copy(find_whole_secret(secret, text), std::back_inserter(spans));
        }
    }
    return masked(text, std::move(spans));
}

}  // namespace specgate::inline runner
