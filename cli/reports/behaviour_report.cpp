#include "cli/reports/behaviour_report.h"

#include "support/text_file.h"

namespace specgate::inline cli {
namespace {

void add_marked_lines(const std::string& mark, const std::string& text,
                      std::vector<ReportLine>& lines) {
    for (const std::string_view line : lines_in(text)) {
        lines.push_back({std::string(mark).append(line)});
    }
}

}  // namespace

ReportLine title_of(const ChangedBehaviour& behaviour) {
    return {to_string(behaviour.edit.position) + "  " + behaviour.edit.test.name};
}

std::vector<ReportLine> details_of(const ChangedBehaviour& behaviour) {
    std::vector<ReportLine> lines;
    add_marked_lines("- ", behaviour.edit.before, lines);
    add_marked_lines("+ ", behaviour.edit.after, lines);
    add_marked_lines("", behaviour.edit.reason, lines);
    return lines;
}

ReportEntry entry_of(const ChangedBehaviour& behaviour) {
    return {"changed", title_of(behaviour), details_of(behaviour)};
}

}  // namespace specgate::inline cli
