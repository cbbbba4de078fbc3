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

// A command that keeps a value of a response in a variable. `line` is a silent curl, or for a value
// of the body any command that prints that.
std::string capturing(const std::string& line, const Extract& extract, const std::string& variable);

// Marks a placeholder that stands for a number, so that it loses its quotes in JSON.
constexpr std::string_view number_mark = "~number";

}  // namespace specgate::inline runner
