// The bytes of a body, read back as the value that they stand for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "specs/model/api.h"
#include "specs/schemas/evaluate.h"

namespace specgate {

struct DecodedBody {
    std::optional<Json> value;  // Nothing if it is malformed, or of a type that is not read.
    bool is_malformed = false;
    std::string problem;               // Why it is malformed, if that is known.
    std::vector<Mismatch> mismatches;  // In how the value is written, such as an XML name.
    bool is_series = false;            // The value is a list, and the schema is for each item.
    bool has_inner_documents = false;  // Its strings are held to their `contentSchema`.
};

// JSON, XML, YAML, forms, sequences, tables, plain text and files. `media_type` is the message's
// own.
DecodedBody decode_body(const Content& content, const std::string& media_type,
                        const std::string& bytes, Direction direction);

// All that the content's schema has against a decoded value.
std::vector<Mismatch> find_mismatches(const Content& content, const DecodedBody& decoded,
                                      Direction direction);

// What follows "the body" in a sentence.
std::string describe_malformed(const DecodedBody& decoded, const std::string& media_type);

// As UTF-8, from the charset that the media type names.
std::string decode_text_body(const std::string& bytes, const std::string& media_type);

// Whether a body of this type is a series of values.
bool is_sequence(const Content& content, const std::string& media_type);

// Whether the schema, which may be null, allows for an object or a list by name.
bool describes_structure(const Schema* schema);

}  // namespace specgate
