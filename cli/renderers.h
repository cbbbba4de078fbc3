// Gives a report a format. Whatever a spec, a test or a service wrote stays plain text.
#pragma once

#include <string>
#include <string_view>

#include "cli/report.h"

namespace specgate {

std::string render_text(const Report& report);
std::string render_markdown(const Report& report);

// Valid UTF-8 without control characters, line breaks aside.
std::string printable(std::string_view text);

// A line's text and position, on one line.
std::string render_line(const ReportLine& line);

}  // namespace specgate
