// Media types and ranges of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "specs/api.h"

namespace specgate {

constexpr std::string_view url_encoded = "application/x-www-form-urlencoded";
constexpr std::string_view multipart = "multipart/form-data";

// In lower case and without parameters: "text/csv" for "Text/CSV; charset=utf-8".
std::string essence_of(std::string_view media_type);

// "application/json", and every "+json" type.
bool is_json(std::string_view media_type);

// JSON Lines and its kind: a series of values, which may never end.
bool is_json_sequence(std::string_view media_type);

// Whether a body of this type is meant never to end.
bool is_stream(std::string_view media_type);

// The most specific of `contents` that admits `media_type`, or null.
const Content* find_content(const std::vector<Content>& contents, std::string_view media_type);

}  // namespace specgate
