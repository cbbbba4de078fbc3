// JSON values from text and as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/json.h"

namespace specgate::inline specs {

// Whatever walks a value recurses, so depth is bounded where values enter.
constexpr int max_json_depth = 256;

// Nothing if the text is not JSON, or is nested too deeply to be walked safely.
std::optional<Json> parse_json(std::string_view text);

// The offset of the first value past the limit on their number, found without parsing.
std::optional<size_t> find_surplus_value(std::string_view text);

// The value at a JSON pointer, or null. Unlike at(), it never throws.
const Json* find_at(const Json& value, std::string_view pointer);

// One line of JSON. Unlike dump(), it never throws on invalid UTF-8.
std::string compact_json(const Json& value);

// Indented JSON, with a final newline.
std::string pretty_json(const Json& value);

// A string without its quotes; any other value as JSON.
std::string plain_text(const Json& value);

// A few words for a message: a shortened scalar, "a list" or "an object".
std::string describe_value(const Json& value);

}  // namespace specgate::inline specs
