// URI references and JSON pointers, as `$ref` uses them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace specgate::inline specs {

struct Reference {
    std::string address;   // Empty for the same document.
    std::string fragment;  // Decoded, without "#".
};

Reference parse_reference(std::string_view text);

bool has_scheme(std::string_view address);

// `base` is an absolute URI or a file's path, and so is the result.
std::string resolve_address(const std::string& base, const std::string& address);

// The path of a URL, or of a URL that has only a path.
std::string path_of_url(std::string_view url);

std::string percent_decode(std::string_view text);
// Escapes all but letters, digits, "-._~" and the characters in `keep`.
std::string percent_encode(std::string_view text, std::string_view keep = "");

std::vector<std::string> pointer_tokens(std::string_view pointer);

// Takes the first token off a pointer that is not empty. It builds no list, for paths that are hot.
std::string take_pointer_token(std::string_view& pointer);

std::string escape_pointer_token(std::string_view token);

}  // namespace specgate::inline specs
