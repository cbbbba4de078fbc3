// Media types and ranges of them.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "specs/model/api.h"

namespace specgate::inline specs {

constexpr std::string_view url_encoded = "application/x-www-form-urlencoded";
constexpr std::string_view multipart = "multipart/form-data";
constexpr std::string_view event_stream = "text/event-stream";

// In lower case and without parameters: "text/csv" for "Text/CSV; charset=utf-8".
std::string essence_of(std::string_view media_type);

// Those that say what the body is, such as `version` and `charset`, but not `boundary` or `q`. Each
// has one spelling, whatever its case and quotes.
std::map<std::string, std::string> parameters_of(std::string_view media_type);

// "application/json", and every "+json" type; and likewise.
bool is_json(std::string_view media_type);
bool is_xml(std::string_view media_type);
bool is_yaml(std::string_view media_type);

// JSON Lines and its kind: a series of values, which may never end.
bool is_json_sequence(std::string_view media_type);

// Whether a body of this type is meant never to end.
bool is_stream(std::string_view media_type);

// Whether the type is in the range, and no parameter that both have differs.
bool admits(std::string_view range, std::string_view media_type);

// The most specific of `contents` that admit `media_type`. There are several where it lacks the
// parameter that tells them apart.
std::vector<const Content*> find_contents(const std::vector<Content>& contents,
                                          std::string_view media_type);

// The first of those, or null.
const Content* find_content(const std::vector<Content>& contents, std::string_view media_type);

}  // namespace specgate::inline specs
