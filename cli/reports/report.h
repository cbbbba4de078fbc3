// What people are told about a run or a verdict, before it has a format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/error.h"

namespace specgate::inline gate {
struct Verdict;
}

namespace specgate::inline runner {
struct Result;
struct RunRecord;
}  // namespace specgate::inline runner

namespace specgate::inline cli {

struct ReportLine {
    std::string text;
    Position position;  // Shown beside the text, if set.
};

// The parts of a verdict, in their order. Other reports have none.
enum class Section { none, blocking, unknown, to_weigh, rest };

struct ReportEntry {
    std::string label;  // "new"
    ReportLine title;
    std::vector<ReportLine> details;
    Section section = Section::none;
};

struct Report {
    std::string outcome;  // "BLOCKED"
    std::string summary;
    std::vector<ReportEntry> entries;
};

// `inconclusive` says why the run proves nothing, and is empty if it does.
Report report_of(const RunRecord& record, const std::string& inconclusive, const std::string& url);
Report report_of(const Verdict& verdict);

// Empty for none.
std::string_view heading_of(Section section);

// An entry whose title is the first line of `text`, and whose details are the others.
ReportEntry entry_of(const std::string& label, const std::string& text);

}  // namespace specgate::inline cli
