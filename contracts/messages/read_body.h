// The bytes of a body, read back as the value that they stand for.
#pragma once

#include <string>
#include <vector>

#include "contracts/http/decoded_body.h"
#include "specs/model/api.h"

namespace specgate::inline contracts {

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

// Whether the schema says more of the body than that it is text, bytes or some object.
bool has_checkable_schema(const Content& content);

}  // namespace specgate::inline contracts
