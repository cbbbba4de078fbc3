// Gives a report a format. Whatever a spec, a test or a service wrote stays plain text.
#pragma once

#include <string>
#include <string_view>

#include "cli/reports/report.h"

namespace specgate::inline cli {

std::string render_text(const Report& report);

// Short enough for a pull request comment: the last entries are left out if need be.
std::string render_markdown(const Report& report);

// Valid UTF-8 without control characters, line breaks aside.
std::string printable(std::string_view text);

// How a format writes ":" and "[" without their being seen as such in its source.
struct Escapes {
    std::string_view colon = "\\:";
    std::string_view bracket = "\\[";
};

// A CI runner obeys a line of the log that starts with "::", or holds "##[" or "##vso[".
std::string defuse_log_commands(std::string text, const Escapes& escapes = {});

// A line's text and position, on one line.
std::string render_line(const ReportLine& line);

}  // namespace specgate::inline cli
