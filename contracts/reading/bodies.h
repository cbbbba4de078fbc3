// The bytes of a request's body, read back as the value that they stand for.
#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "specs/api.h"

namespace specgate {

struct DecodedBody {
    std::optional<Json> value;  // Nothing if it is malformed, or of a type that is not read.
    bool is_malformed = false;
};

// JSON, forms, multipart forms, plain text and files. `media_type` is the request's own.
DecodedBody decode_body(const Content& content, const std::string& media_type,
                        const std::string& bytes);

// The "a=1&b=2" of an object.
Json decode_form(const Content& content, std::string_view text);

// JSON Lines, or RFC 7464's records, as one list.
std::optional<Json> parse_json_sequence(const std::string& body);

}  // namespace specgate
