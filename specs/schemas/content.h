// The `content*` keywords, which describe a document inside a string.
#pragma once

#include <string>

#include "specs/schemas/evaluate.h"

namespace specgate::inline specs {

// Encodings and media types that are not known here allow anything.
bool has_content(const Schema& schema, const std::string& text, const EvaluationRules& rules);

// The text that holds `bytes` in the schema's encoding.
std::string encode_content(const Schema& schema, const std::string& bytes);

// "application/json content in base64"
std::string describe_content(const Schema& schema);

}  // namespace specgate::inline specs
