// The values of number and string literals, however they are spelt.
#pragma once

#include <string>
#include <string_view>

#include "assertions/model/term.h"

namespace specgate::inline assertions::reading {

double read_number(std::string_view literal);

// `opening` is Python's prefix and the quote, such as `rb"`.
std::string read_string_content(std::string_view opening, std::string_view content);

// Patterns with `%s` and with `{}`. Keywords among the values fill named fields.
Term format_with_percent(std::string_view pattern, const Terms& values);
Term format_with_braces(std::string_view pattern, const Terms& values);

}  // namespace specgate::inline assertions::reading
