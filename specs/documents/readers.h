// The two syntaxes that a Document reads. Each throws an Error with the line.
#pragma once

#include <string>

#include "specs/documents/value_builder.h"

namespace specgate {

ParsedValue read_json(const std::string& path, std::string_view text);

// YAML 1.2's core schema, with merge keys. Keys are always text.
ParsedValue read_yaml(const std::string& path, std::string_view text);

}  // namespace specgate
