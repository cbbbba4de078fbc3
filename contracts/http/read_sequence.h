// Bodies that are a series of values, read as one list: events, JSON Lines and rows of a table.
#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "specs/schemas/schema.h"

namespace specgate::inline contracts {

// JSON Lines, or RFC 7464's records. Nothing if one is not JSON.
std::optional<Json> parse_json_sequence(const std::string& body);

// Whether the schemas describe a server-sent event by its fields, as OpenAPI 3.2 does, rather than
// the JSON in its `data`.
bool describes_event_fields(const Conjunction& item);

// Server-sent events, each as `item` describes it. Nothing if a line is not a field of an event.
std::optional<Json> parse_events(const std::string& body, const Conjunction& item);

// CSV as objects. Nothing unless its first row names one of the item's properties.
std::optional<Json> parse_table(const std::string& text, const Conjunction& item);

// How many bytes of a stream that was cut off are whole items.
size_t length_of_whole_items(const std::string& body, std::string_view media_type);

// Whether there is one, other than a comment that keeps the connection alive.
bool has_whole_item(const std::string& body, std::string_view media_type);

}  // namespace specgate::inline contracts
