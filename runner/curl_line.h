// The shell command that repeats a request.
#pragma once

#include <string>
#include <vector>

#include "contracts/http.h"

namespace specgate {

// A header as curl and libcurl take it: an empty one is "Name;".
std::string curl_header(const Header& header);

// One line. The API's root is $URL, and the value of each confidential header among `given` is a
// variable named after it, such as $AUTHORIZATION.
std::string curl_line(const HttpRequest& request, const std::vector<Header>& given);

}  // namespace specgate
