// All foreign text goes into code spans and fences, where Markdown, HTML and mentions are inert.
#include <algorithm>

#include <fmt/format.h>

#include "cli/formats/renderers.h"
#include "support/text.h"

namespace specgate::inline cli {
namespace {

// GitHub takes 65,536 characters. The rest is room for the closing lines.
constexpr size_t max_size = 60'000;
constexpr size_t max_line = 2'000;
constexpr size_t max_block = 10'000;

// Longer than any run of backticks in `text`, so that none of them closes it.
std::string fence_for(const std::string& text, size_t least) {
    size_t run = 0;
    for (const char letter : text) {
        run = letter == '`' ? run + 1 : 0;
        least = std::max(least, run + 1);
    }
    return fmt::format("{:`<{}}", "", least);
}

std::string code_span(const std::string& text) {
    return fmt::format("{0} {1} {0}", fence_for(text, 1), text);
}

std::string code_block(const std::vector<ReportLine>& lines) {
    std::string text;
    for (const ReportLine& line : lines) {
        if (text.size() > max_block) {
            text += "  …\n";
            break;
        }
        text += "  " + abbreviate(render_line(line), max_line) + "\n";
    }
    return fmt::format("  {0}text\n{1}  {0}\n", fence_for(text, 3), text);
}

// Our own words need no code span, but a summary or a label may quote someone else's.
std::string prose(const std::string& text) {
    const std::string line = abbreviate(render_line({text}), max_line);
    return line.find_first_of("<>[]`*_~|@#&$\\") == std::string::npos ? line : code_span(line);
}

std::string list_item(const ReportEntry& entry) {
    return fmt::format("- **{}** {}\n{}", prose(entry.label),
                       code_span(abbreviate(render_line(entry.title), max_line)),
                       entry.details.empty() ? "" : code_block(entry.details));
}

}  // namespace

std::string render_markdown(const Report& report) {
    std::string text =
        fmt::format("### specgate: {}\n\n{}\n\n", report.outcome, prose(report.summary));
    size_t left = report.entries.size();
    Section section = Section::none;
    for (const ReportEntry& entry : report.entries) {
        std::string item = defuse_log_commands(list_item(entry));
        if (entry.section != section) {
            const char* gap = section == Section::none ? "" : "\n";
            item.insert(0, fmt::format("{}#### {}\n\n", gap, heading_of(entry.section)));
            section = entry.section;
        }
        if (text.size() + item.size() > max_size) {
            return text + fmt::format("\nAnd {} more; the text and JSON reports have all.\n", left);
        }
        text += item;
        --left;
    }
    return text;
}

}  // namespace specgate::inline cli
