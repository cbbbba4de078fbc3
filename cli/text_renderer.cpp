#include <algorithm>

#include <fmt/core.h>

#include "cli/renderers.h"
#include "support/text.h"
#include "support/unicode.h"

namespace specgate {

std::string printable(std::string_view text) {
    const std::string valid = repair_utf8(text);
    std::string result;
    for (size_t at = 0; at < valid.size(); ++at) {
        const auto byte = static_cast<unsigned char>(valid[at]);
        const bool is_upper_control =
            byte == 0xC2 && static_cast<unsigned char>(valid[at + 1]) < 0xA0;
        if (is_upper_control || byte == 0x7F || (byte < ' ' && byte != '\n' && byte != '\t')) {
            at += is_upper_control ? 1 : 0;
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(valid[at]));
        } else {
            result += valid[at];
        }
    }
    return result;
}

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

}  // namespace specgate
