// The parts of the HTML page. Text gets into it only through escape_html.
#pragma once

#include <string>
#include <string_view>

#include "cli/formats/formats.h"

namespace specgate::inline cli::reports {

// One printable line that is safe in an element and in a quoted attribute.
std::string escape_html(std::string_view text);

// The report's entries in sections, each beside the spec lines that it speaks of.
std::string html_of_entries(const Subject& subject);

// Empty where there is no history, or the result is not of a run.
std::string html_of_history(const Evidence& evidence);

}  // namespace specgate::inline cli::reports
