// All foreign text goes into code spans and fences, where Markdown, HTML and mentions are inert.
#include <fmt/core.h>

#include "cli/renderers.h"
#include "support/text.h"

namespace specgate {
namespace {

// Longer than any run of backticks in `text`, so that none of them closes it.
std::string fence_for(const std::string& text, size_t least) {
    std::string fence(least, '`');
    while (contains(text, fence)) {
        fence += '`';
    }
    return fence;
}

std::string code_span(const std::string& text) {
    return fmt::format("{0} {1} {0}", fence_for(text, 1), text);
}

std::string code_block(const std::vector<ReportLine>& lines) {
    std::string text;
    for (const ReportLine& line : lines) {
        text += "  " + render_line(line) + "\n";
    }
    return fmt::format("  {0}text\n{1}  {0}\n", fence_for(text, 3), text);
}

}  // namespace

std::string render_markdown(const Report& report) {
    std::string text = fmt::format("### specgate: {}\n\n{}\n\n", report.outcome, report.summary);
    for (const ReportEntry& entry : report.entries) {
        text += fmt::format("- **{}** {}\n", entry.label, code_span(render_line(entry.title)));
        text += entry.details.empty() ? "" : code_block(entry.details);
    }
    return text;
}

}  // namespace specgate
