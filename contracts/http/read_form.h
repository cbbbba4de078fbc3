// URL-encoded and multipart forms, read back as objects.
#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "specs/model/api.h"
#include "specs/schemas/schema.h"

namespace specgate::inline contracts {

// The "a=1&b=2" of an object.
Json decode_form(const Content& content, std::string_view text);

// Nothing if the bytes are not parts between the boundary that `media_type` names.
std::optional<Json> decode_multipart(const Content& content, const std::string& media_type,
                                     const std::string& bytes);

// The same for parts without names, which are the items of `list`. As a stream that was cut off
// does, the bytes may end at any boundary.
std::optional<Json> decode_part_list(const Conjunction& list, const std::string& media_type,
                                     const std::string& bytes);

}  // namespace specgate::inline contracts
