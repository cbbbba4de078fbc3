// URL-encoded and multipart forms, read back as objects.
#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "specs/api.h"

namespace specgate {

// The "a=1&b=2" of an object.
Json decode_form(const Content& content, std::string_view text);

// Nothing if the bytes are not parts between the boundary that `media_type` names.
std::optional<Json> decode_multipart(const Content& content, const std::string& media_type,
                                     const std::string& bytes);

}  // namespace specgate
