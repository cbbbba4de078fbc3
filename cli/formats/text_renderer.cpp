#include <algorithm>

#include <fmt/format.h>

#include "cli/formats/renderers.h"
#include "support/text.h"

namespace specgate::inline cli {

std::string render_line(const ReportLine& line) {
    const std::string position =
        line.position.file.empty() ? "" : "    " + to_string(line.position);
    return replace_all(printable(line.text + position), "\n", "\\n");
}

std::string render_text(const Report& report) {
    size_t width = 8;
    for (const ReportEntry& entry : report.entries) {
        width = std::max(width, entry.label.size());
    }
    std::string text = report.outcome + "  " + report.summary + "\n";
    const ReportEntry* previous = nullptr;
    for (const ReportEntry& entry : report.entries) {
        // One-line entries of a kind form a list.
        const bool continues_list = previous != nullptr && previous->label == entry.label &&
                                    previous->details.empty() && entry.details.empty();
        text += fmt::format("{}{:{}}  {}\n", continues_list ? "" : "\n", entry.label, width,
                            render_line(entry.title));
        for (const ReportLine& line : entry.details) {
            text += fmt::format("{:{}}  {}\n", "", width, render_line(line));
        }
        previous = &entry;
    }
    return text;
}

}  // namespace specgate::inline cli
