// The shell commands that repeat requests.
#pragma once

#include <string>

#include "contracts/http/http.h"

namespace specgate::inline contracts {
struct Extract;
}

namespace specgate::inline runner {

// One line. The API's root is $URL, and each placeholder becomes a variable.
std::string curl_line(const HttpRequest& request);

// The same line, made to keep a value of its response in a variable.
std::string capturing(const std::string& line, const Extract& extract, const std::string& variable);

// Marks a placeholder that stands for a number, so that it loses its quotes in JSON.
constexpr std::string_view number_mark = "~number";

}  // namespace specgate::inline runner
