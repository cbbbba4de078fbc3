#include "specs/documents/uri.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <filesystem>

#include <fmt/format.h>

#include "support/text.h"

namespace specgate::inline specs {
namespace {

// Where the path starts, after any scheme and host.
size_t path_start(std::string_view url) {
    const size_t slashes = url.starts_with("//") ? 0 : url.find("://");
    if (slashes == std::string_view::npos) {
        return 0;
    }
    return std::min(url.find('/', url.find("//") + 2), url.size());
}

std::string resolve_path(const std::string& base, const std::string& relative) {
    return (std::filesystem::path(base).parent_path() / relative).lexically_normal().string();
}

}  // namespace

Reference parse_reference(std::string_view text) {
    const size_t hash = text.find('#');
    if (hash == std::string_view::npos) {
        return {std::string(text)};
    }
    return {std::string(text.substr(0, hash)), percent_decode(text.substr(hash + 1))};
}

bool has_scheme(std::string_view address) {
    const size_t end = address.find_first_of(":/");
    return end != std::string_view::npos && end > 0 && address[end] == ':';
}

std::string resolve_address(const std::string& base, const std::string& address) {
    if (address.empty()) {
        return base;
    }
    if (has_scheme(address)) {
        return address;
    }
    if (address.starts_with("//")) {
        return (has_scheme(base) ? base.substr(0, base.find(':') + 1) : "https:") + address;
    }
    if (!has_scheme(base)) {
        return resolve_path(base, percent_decode(address));
    }
    const size_t start = path_start(base);
    return base.substr(0, start) +
           resolve_path(start == base.size() ? "/" : base.substr(start), address);
}

std::string path_of_url(std::string_view url) {
    url.remove_prefix(path_start(url));
    return std::string(url.substr(0, url.find_first_of("?#")));
}

std::string percent_decode(std::string_view text) {
    std::string decoded;
    for (size_t at = 0; at < text.size(); ++at) {
        unsigned byte = 0;
        const char* digits = text.data() + at + 1;
        if (text[at] == '%' && at + 2 < text.size() &&
            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            decoded += static_cast<char>(byte);
            at += 2;
        } else {
            decoded += text[at];
        }
    }
    return decoded;
}

std::string percent_encode(std::string_view text, std::string_view keep) {
    std::string encoded;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const std::string_view one(&letter, 1);
        if (std::isalnum(byte) != 0 || contains("-._~", one) || contains(keep, one)) {
            encoded += letter;
        } else {
            encoded += fmt::format("%{:02X}", byte);
        }
    }
    return encoded;
}

std::vector<std::string> pointer_tokens(std::string_view pointer) {
    std::vector<std::string> tokens;
    for (pointer.remove_prefix(std::min(pointer.find('/'), pointer.size())); !pointer.empty();) {
        tokens.push_back(take_pointer_token(pointer));
    }
    return tokens;
}

std::string take_pointer_token(std::string_view& pointer) {
    const size_t end = std::min(pointer.find('/', 1), pointer.size());
    std::string token(pointer.substr(1, end - 1));
    pointer.remove_prefix(end);
    if (token.find('~') != std::string::npos) {
        token = replace_all(replace_all(token, "~1", "/"), "~0", "~");
    }
    return token;
}

std::string escape_pointer_token(std::string_view token) {
    return replace_all(replace_all(std::string(token), "~", "~0"), "/", "~1");
}

}  // namespace specgate::inline specs
