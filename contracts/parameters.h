// Values as the text of a path, a query, a header or a form, and back.
#pragma once

#include <string>
#include <vector>

#include "specs/api.h"

namespace specgate {

// What stands for `{name}` in a path, percent-encoded.
std::string encode_in_path(const std::string& name, const Json& value, const Encoding& encoding);

// The "name=value" pairs of a query, a form or a cookie, percent-encoded.
std::vector<std::string> encode_as_pairs(const std::string& name, const Json& value,
                                         const Encoding& encoding);

std::string encode_in_header(const Json& value, const Encoding& encoding);

// What a header's text means under a schema: "5" may be a number or a string. Where no reading is
// valid, this gives the one of the type that the schema asks for.
Json decode_text_value(const std::string& text, const Schema& schema, const Encoding& encoding);

}  // namespace specgate
