// The page's findings: the same entries as in the text, with room for the spec beside them.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "cli/formats/html.h"
#include "gate/verdict/verdict.h"
#include "support/text.h"

namespace specgate::inline cli::reports {
namespace {

struct Look {
    std::string_view label;
    std::string_view section;
    std::string_view tone;
};

constexpr auto looks = std::to_array<Look>({
    {"unknown", "What could not be told", "wary"},
    {"breaking", "Spec changes", "bad"},
    {"loosens", "Spec changes", "wary"},
    {"harmless", "Spec changes", "plain"},
    {"spec", "Spec changes", "wary"},
    {"stale", "Spec changes", "wary"},
    {"excused", "Checks", "wary"},
    {"new", "Checks", "bad"},
    {"failed", "Checks", "bad"},
    {"pending", "Checks", "wary"},
    {"revealed", "Checks", "wary"},
    {"vanished", "Checks", "bad"},
    {"flaky", "Checks", "wary"},
    {"waived", "Checks", "wary"},
    {"loosened", "Loosenings", "bad"},
    {"covered", "Loosenings", "good"},
    {"approved", "Loosenings", "good"},
    {"allowed", "Loosenings", "wary"},
    {"changed", "Changed behaviour", "wary"},
    {"untried", "Changed behaviour", "wary"},
    {"approval", "Approval", "plain"},
    {"error", "Findings", "bad"},
    {"warning", "Findings", "wary"},
    {"fixed", "Also", "good"},
    {"pre-existing", "Also", "plain"},
    {"skipped", "Also", "plain"},
    {"coverage", "Also", "plain table"},
    {"unproven", "Also", "wary"},
    {"trend", "Also", "plain table"},
    {"note", "Also", "plain"},
});

// In a verdict, only what blocks is red, and nothing that is still to be weighed is green.
std::string_view tone_in(Section section, std::string_view usual) {
    if (section == Section::rest) {
        return usual == "good" ? usual : "plain";
    }
    if (usual == "plain") {
        return usual;
    }
    return section == Section::blocking ? "bad" : "wary";
}

std::string place_of(const Position& position) {
    return position.file.empty()
               ? ""
               : fmt::format(" <span class=\"place\">{}</span>", escape_html(to_string(position)));
}

std::string html_of(const ReportLine& line) {
    const char* kind = line.text.starts_with("- ") ? "del" : "div";
    kind = line.text.starts_with("+ ") ? "ins" : kind;
    return fmt::format("<{0}>{1}{2}</{0}>", kind, escape_html(line.text), place_of(line.position));
}

size_t shared_indent(const std::vector<std::string>& lines) {
    size_t indent = std::string::npos;
    for (const std::string& line : lines) {
        indent = std::min(indent, line.find_first_not_of(' '));
    }
    return indent;
}

std::string html_of(const SpecLines& quoted) {
    const size_t indent = shared_indent(quoted.lines);
    std::string rows;
    int number = quoted.first_line;
    for (const std::string& line : quoted.lines) {
        rows +=
            fmt::format("<{0}><i>{1}</i>{2}</{0}>", number == quoted.position.line ? "mark" : "div",
                        number, escape_html(line.substr(std::min(indent, line.size()))));
        ++number;
    }
    return fmt::format("<figure><figcaption>{}{}</figcaption>{}</figure>\n",
                       escape_html(quoted.position.file),
                       quoted.is_from_base ? ", before this change" : "", rows);
}

// Those of the first line that has any.
std::string spec_lines_beside(const ReportEntry& entry, const Evidence& evidence) {
    const Verdict* const* verdict = std::get_if<const Verdict*>(&evidence);
    if (verdict == nullptr) {
        return "";
    }
    std::vector<Position> positions{entry.title.position};
    std::ranges::transform(entry.details, std::back_inserter(positions), &ReportLine::position);
    const std::vector<SpecLines>& quoted = (*verdict)->spec_lines;
    for (const Position& position : positions) {
        const auto found = std::ranges::find(quoted, position, &SpecLines::position);
        if (found != quoted.end() && !found->lines.empty()) {
            return html_of(*found);
        }
    }
    return "";
}

std::string html_of(const ReportEntry& entry, std::string_view tone, const Evidence& evidence) {
    std::string details;
    for (const ReportLine& line : entry.details) {
        details += html_of(line);
    }
    const std::string body =
        (details.empty() ? "" : "<div class=\"lines\">" + details + "</div>\n") +
        spec_lines_beside(entry, evidence);
    return fmt::format(
        "<article class=\"{}\">\n<h3><b>{}</b> <span>{}{}</span></h3>\n{}</article>\n", tone,
        escape_html(entry.label), escape_html(entry.title.text), place_of(entry.title.position),
        body.empty() ? "" : "<div class=\"beside\">" + body + "</div>\n");
}

}  // namespace

std::string html_of_entries(const Subject& subject) {
    std::string html;
    std::string_view section;
    for (const ReportEntry& entry : subject.report.entries) {
        const auto* known = std::ranges::find(looks, entry.label, &Look::label);
        Look look = known != looks.end() ? *known : Look{"", section, "plain"};
        if (entry.section != Section::none) {
            look.section = heading_of(entry.section);
            look.tone = tone_in(entry.section, look.tone);
        }
        if (look.section != section) {
            section = look.section;
            html += fmt::format("<h2>{}</h2>\n", section);
        }
        html += html_of(entry, look.tone, subject.evidence);
    }
    return html;
}

}  // namespace specgate::inline cli::reports
