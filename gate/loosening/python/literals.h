// The values of Python's number and string literals, however they are spelt.
#pragma once

#include <string>
#include <string_view>

#include "gate/loosening/model/term.h"

namespace specgate::python {

double read_number(std::string_view literal);

// `opening` is the prefix and the quote, such as `rb"`.
std::string read_string_content(std::string_view opening, std::string_view content);

// `pattern % values` and `pattern.format(values)`. Keywords among the values fill named fields.
Term format_with_percent(std::string_view pattern, const Terms& values);
Term format_with_braces(std::string_view pattern, const Terms& values);

}  // namespace specgate::python
