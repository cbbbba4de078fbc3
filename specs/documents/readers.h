// The two syntaxes that a Document reads. Each throws an Error with the line.
#pragma once

#include <string>

#include "specs/documents/value_builder.h"

namespace specgate::inline specs {

// The text breaks JSON's grammar, and so may still be YAML.
struct NotJson : Error {
    using Error::Error;
};

ParsedValue read_json(const std::string& path, std::string_view text, NamedSchemas named);

// YAML 1.2's core schema, with merge keys. Keys are always text.
ParsedValue read_yaml(const std::string& path, std::string_view text, NamedSchemas named);

}  // namespace specgate::inline specs
