// Values as the text of a path, a query, a header or a form.
#pragma once

#include <string>
#include <vector>

#include "specs/model/api.h"

namespace specgate::inline contracts {

// What stands for `{name}` in a path, percent-encoded.
std::string encode_in_path(const std::string& name, const Json& value, const Encoding& encoding);

// The "name=value" pairs of a query, a form or a cookie, percent-encoded.
std::vector<std::string> encode_as_pairs(const std::string& name, const Json& value,
                                         const Encoding& encoding);

std::string encode_in_header(const Json& value, const Encoding& encoding);

}  // namespace specgate::inline contracts
